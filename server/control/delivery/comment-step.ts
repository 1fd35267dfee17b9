import { forgeFailure } from '../../forges';
import type { Outcome } from '../../model/run/outcome';
import { type Values, asText } from '../../text/expressions/references';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { masked } from '../projects/integration-secrets';
import { getProject } from '../projects/projects';
import { connectForge } from './connect';

/**
 * `pr-comment`: one comment for each step of a run, even if the forge's answer to the first try
 * was lost.
 */
export function commentStep(
  control: Control,
  run: LiveRun,
  path: string,
  params: Values,
): Promise<Outcome> {
  return control.commenting
    .runExclusive(async (): Promise<Outcome> => {
      const { client } = await connectForge(control, await getProject(control, run.projectId));
      const number =
        Number(params.number) ||
        (run.snapshot.context.trigger?.pull_request ??
          (await client.openPullRequest(run.branch))?.number);
      if (!number) {
        return {
          kind: 'stuck',
          reason: say(
            'This run has no pull request. Give pr-comment a "number".',
            '本次运行没有对应的拉取请求。请为 pr-comment 提供“number”。',
          ),
        };
      }
      return {
        kind: 'passed',
        outputs: {
          url: await client.comment(
            number,
            `${run.id}/${path}`,
            await masked(control, run.projectId, asText(params.body)),
          ),
        },
      };
    })
    .catch(forgeFailure);
}
