import { storyProtocol } from '../../stories/protocol';
import { Refusal } from '../../text/refusal';
import { storyStates } from '../../stories/progress';
import { isSettled } from '../../engine/step-state';
import { nodesOf } from '../../engine/state';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { fetchTip } from '../projects/origin-tip';
import { getProject } from '../projects/projects';

const ifRefused = (error: unknown): undefined => {
  if (!(error instanceof Refusal)) throw error;
};

/** Whether the base branch has gained the commit of a story that this run has yet to build. */
export async function isOvertaken(control: Control, runId: string): Promise<boolean> {
  const { projectId, origin, decision, snapshot } = await loadRun(control, runId);
  const subjects = storyStates(decision.steps)
    .filter((story) => !isSettled(story) && !nodesOf(snapshot.state).item(story.path).landed)
    .map(({ item, path }) => storyProtocol.landingSubject(item, path).replace(/\s+/g, ' '));
  if (subjects.length === 0) return false;
  const project = await getProject(control, projectId);
  const tip = await fetchTip(control, project, origin.baseBranch).catch(ifRefused);
  if (!tip) return false;
  const log = await control
    .repositoryOf(projectId)
    .git(['log', '--format=%s', `${origin.startCommit}..${tip}`]);
  const delivered = new Set(log.split('\n'));
  return subjects.some((subject) => delivered.has(subject));
}
