import fs from 'node:fs';
import path from 'node:path';
import { latch, until } from './world';

export const MESSAGE = 'Use tabs';

/**
 * For a world whose `flow.yaml` is the one step `work`. Its model plays `script` as it is returned
 * here, which holds the first call until the runner has the message that `tell` sends.
 */
export function heldForMessage(script) {
  const asked = latch();
  const released = latch();
  return {
    async script(turn) {
      asked.open();
      await released;
      return script(turn);
    },
    async tell(world) {
      const { api, untilRun } = await world.serve();
      const project = await api.projects.add.mutate({ source: 'existing', location: world.repo });
      const workflowFile = { name: 'flow.yaml', text: world.show('main', 'flow.yaml') };
      const { id: runId } = await api.runs.start.mutate({ projectId: project.id, workflowFile });
      await asked;
      const target = { runId, path: 'work' };
      await api.steering.tell.mutate({ ...target, text: MESSAGE });
      const [attempt] = await api.overview.attempts.query({ runId });
      const log = path.join(world.env.HARNESS_HOME, 'logs', attempt.id, '0.jsonl');
      await until(() => fs.existsSync(log) && fs.readFileSync(log, 'utf8').includes(MESSAGE));
      released.open();
      const run = await untilRun(runId, ({ status }) => status !== 'running');
      return {
        api,
        run,
        attempts: await api.overview.attempts.query({ runId }),
        thread: await api.steering.thread.query(target),
      };
    },
  };
}
