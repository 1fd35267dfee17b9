import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { startTrialAt } from '../runs/trials';

const HARNESS = { id: 'restack', name: 'Story Harness', isOwner: false };

/** As in any run, a test that fails on the parent already does not count. */
const WORKFLOW = {
  name: 'restack',
  wiring: { baseline: 'prepare' },
  steps: [
    { id: 'prepare', skill: 'preflight', params: { remember: true } },
    { id: 'checks', skill: 'checks', depends_on: ['prepare'] },
  ],
};

export type Checked = { kind: 'passed' | 'pending' } | { kind: 'failed'; url: string };

/** What the checks say of a rebased pull request. The first question starts them, and none waits. */
export async function checkRebased(
  control: Control,
  run: LiveRun,
  { base, head }: { base: string; head: string },
): Promise<Checked> {
  const { projectId } = run;
  const key = `restack ${run.id} ${await control.repositoryOf(projectId).treeOf(head)}`;
  const trial = await control.db.run.findFirst({
    where: { projectId, triggerKey: key },
    select: { id: true, status: true },
  });
  if (!trial) await startTrialAt(control, HARNESS, run, { workflow: WORKFLOW, base, head, key });
  if (!trial || trial.status === 'running') return { kind: 'pending' };
  return trial.status === 'done'
    ? { kind: 'passed' }
    : { kind: 'failed', url: control.runUrl(trial.id) };
}
