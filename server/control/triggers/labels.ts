import { forgeFailure } from '../../forges';
import type { IssueTracker } from '../../forges/issues';
import { issueKey } from '../../model/run/issue-key';
import type { Project } from '../../store/database';
import { errorText } from '../../text/message';
import type { Control } from '../core/control';
import { connectForge, reachableForge } from '../delivery/connect';
import { commentOnIssue } from '../delivery/issue-comment';
import { startForIssue } from '../delivery/issue-run';
import { Unreachable } from '../projects/origin-tip';
import { newRunSchema } from '../runs/start-run';

const LABEL = 'story-harness';

/** The projects of one repository are told apart by their folders. */
const labelOf = ({ folder }: Project): string => (folder ? `${LABEL}:${folder}` : LABEL);

/** It gives no reason: one may name paths, commands or people, and anyone may read an issue. */
const couldNotStart = ({ url }: Control, { id }: Project): string =>
  `Story Harness could not start a run. Paste this issue's address into [its project](${url}/projects/${id}) to see why.`;

async function startIfAsked(
  control: Control,
  project: Project,
  issues: IssueTracker,
  number: number,
) {
  const labellings = await issues.labellings(number, labelOf(project));
  const newest = labellings.toSorted((a, b) => a.id - b.id).at(-1);
  if (!newest?.by) return;
  const runs = await control.db.run.findMany({
    where: { projectId: project.id, triggerKey: { startsWith: issueKey(number) } },
    select: { triggerKey: true, endedAt: true },
  });
  // A label that came while a run was at work asks for no second one. Forges count whole seconds.
  const isAnswered = runs.some(
    ({ triggerKey, endedAt }) =>
      triggerKey === issueKey(number) + newest.id ||
      !endedAt ||
      endedAt.getTime() > newest.at + 1000,
  );
  if (isAnswered) return;
  try {
    if (!(await issues.mayWrite(newest.by))) return;
    const actor = { id: 'label', name: newest.by, isOwner: false };
    const request = newRunSchema.parse({ projectId: project.id });
    await startForIssue(control, actor, request, { number, labelling: newest.id });
  } catch (error) {
    const failure = forgeFailure(error);
    if (failure.kind === 'error' || error instanceof Unreachable) throw error;
    console.error(`Issue #${number} of ${project.name} started no run: ${failure.reason.en}`);
    await commentOnIssue(control, project, number, couldNotStart(control, project));
  }
}

/**
 * Gives a function that starts a run for each issue that a writer has labelled. It asks the forge,
 * so the server needs no public address. While nothing changes, a project costs one call.
 */
export function labelWatcher(control: Control): () => Promise<undefined> {
  const lookedAt = new Map<string, string>();
  const faults = new Map<string, string>();

  async function look(project: Project, taken: Set<string>): Promise<void> {
    const hosted = await reachableForge(control, project);
    if (!hosted) return;
    // Of two projects on one repository and folder, the older answers.
    const place = `${hosted.issuePages[0]} ${project.folder}`;
    if (taken.has(place)) return;
    taken.add(place);
    const { issues } = (await connectForge(control, project)).client;
    for (const { number, updatedAt } of await issues.withLabel(labelOf(project))) {
      const key = `${project.id} ${number}`;
      if (lookedAt.get(key) === updatedAt) continue;
      await startIfAsked(control, project, issues, number);
      lookedAt.set(key, updatedAt);
    }
    faults.delete(project.id);
  }

  return async () => {
    const taken = new Set<string>();
    const where = { archived: false };
    for (const project of await control.db.project.findMany({
      where,
      orderBy: { createdAt: 'asc' },
    })) {
      await look(project, taken).catch((error: unknown) => {
        // A token that may not read issues would otherwise fill the log.
        const fault = errorText(error);
        if (faults.get(project.id) !== fault) {
          console.error(`The issues of ${project.name} cannot be read: ${fault}`);
        }
        faults.set(project.id, fault);
      });
    }
  };
}
