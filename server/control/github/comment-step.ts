import { say } from '../../model/message';
import type { Outcome } from '../../model/outcome';
import { type Values, asText } from '../../model/references';
import type { Control } from '../control';
import { masked } from '../integration-secrets';
import type { LiveRun } from '../live-run';
import { getProject } from '../projects';
import { connectGitHub, gitHubFault } from './connect';

/** `pr-comment`: one comment for each step of a run, even if GitHub's answer to the first try was lost. */
export function commentStep(
  control: Control,
  run: LiveRun,
  path: string,
  params: Values,
): Promise<Outcome> {
  return control.commenting
    .runExclusive(async (): Promise<Outcome> => {
      const { github } = await connectGitHub(control, await getProject(control, run.projectId));
      const number =
        Number(params.number) ||
        (run.snapshot.context.trigger?.pull_request ??
          (await github.openPullRequest(run.branch))?.number);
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
          url: await github.comment(
            number,
            `${run.id}/${path}`,
            await masked(control, run.projectId, asText(params.body)),
          ),
        },
      };
    })
    .catch(gitHubFault);
}
