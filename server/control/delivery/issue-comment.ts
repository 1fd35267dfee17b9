import { issueKey } from '../../model/run/issue-key';
import type { Project } from '../../store/database';
import { errorText } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { masked } from '../projects/integration-secrets';
import { connectForge } from './connect';
import { progressOf } from './progress-text';

/** For so long after its end, a run's last word is still tried. */
const TRIED_FOR_MS = 86_400_000;

/** Rewrites the project's one comment on an issue. Nobody can guess its key and post it first. */
export async function commentOnIssue(
  control: Control,
  project: Project,
  number: number,
  text: string,
) {
  const { client } = await connectForge(control, project);
  const safe = await masked(control, project.id, text);
  await control.commenting.runExclusive(() =>
    client.issues.comment(number, `status/${project.id}`, safe),
  );
}

/** Gives a function that brings each issue's comment up to its newest run. */
export function issueCommenter(control: Control): () => Promise<undefined> {
  const said = new Map<string, string>();
  return async () => {
    const runs = await control.db.run.findMany({
      where: {
        triggerKey: { startsWith: issueKey() },
        project: { archived: false },
        OR: [{ endedAt: null }, { endedAt: { gt: new Date(Date.now() - TRIED_FOR_MS) } }],
      },
      select: { id: true, pullRequest: true, project: true, createdAt: true },
    });
    for (const { id, pullRequest, project, createdAt } of runs) {
      const run = await loadRun(control, id);
      const number = run.origin.issue?.number;
      const text = progressOf(control, run, pullRequest);
      if (!number || said.get(id) === text) continue;
      const newer = await control.db.run.count({
        where: {
          projectId: project.id,
          triggerKey: { startsWith: issueKey(number) },
          createdAt: { gt: createdAt },
        },
      });
      if (newer > 0) continue;
      await commentOnIssue(control, project, number, text).then(
        () => said.set(id, text),
        (error: unknown) =>
          console.error(`The comment on #${number} will be tried again: ${errorText(error)}`),
      );
    }
  };
}
