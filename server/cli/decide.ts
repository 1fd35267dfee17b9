import type { PersonsDecision } from '../control/gates/requests';
import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { steerRun } from './steer';

/**
 * Records a decision on the run's open gate or question. `--gate` takes its id or its step's path.
 */
export function decide(
  startServer: StartServer,
  runId: string,
  decision: PersonsDecision,
  options: { gate?: string; json?: boolean },
): Promise<number> {
  return steerRun(startServer, runId, options, async (api) => {
    const open = (await api.runs.get.query({ runId })).requests.filter(
      ({ kind }) => (kind === 'question') === (decision.kind === 'answered'),
    );
    const [request, another] = open.filter(
      ({ id, path }) => options.gate === undefined || options.gate === id || options.gate === path,
    );
    if (open.length === 0) {
      throw new Refusal(
        say(
          `Run ${runId} is not waiting for that. See where it stands: harness status ${runId}`,
          `运行 ${runId} 并未在等待此操作。查看当前状态：harness status ${runId}`,
        ),
      );
    }
    if (!request || another) {
      const choices = open.map(({ id, path }) => `  ${id}  ${path}`).join('\n');
      throw new Refusal(
        say(`Name one of these with --gate:\n${choices}`, `请用 --gate 指定其中之一：\n${choices}`),
      );
    }
    await api.runs.decide.mutate({ runId, requestId: request.id, decision });
  });
}
