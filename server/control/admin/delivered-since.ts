import { storyProtocol } from '../../stories/protocol';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { fetchTip } from '../projects/origin-tip';
import { getProject } from '../projects/projects';
import { findPlan, storiesInForce } from '../runs/plan';

const ifRefused = (error: unknown): undefined => {
  if (!(error instanceof Refusal)) throw error;
};

/** Of the stories that the run has yet to build, whether or not their plan is approved. */
function subjectsToCome(run: LiveRun): string[] {
  const inForce = storiesInForce(run);
  const landed = new Set(inForce.filter((each) => each.landed).map(({ story }) => story.id));
  return [...inForce.map(({ story }) => story), ...(findPlan(run)?.stories ?? [])]
    .filter(({ id }) => !landed.has(id))
    .map((story) => storyProtocol.landingSubject({ id: story.id, value: story }, story.id))
    .map((subject) => subject.replace(/\s+/g, ' '));
}

/** Whether the base branch has gained the commit of a story that this run has yet to build. */
export async function isOvertaken(control: Control, runId: string): Promise<boolean> {
  const run = await loadRun(control, runId);
  const { projectId, origin } = run;
  const subjects = subjectsToCome(run);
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
