import { z } from 'zod';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { listOrRefuse, noSuchBranch } from '../projects/locate';
import { getProject } from '../projects/projects';
import { changeRun } from './change-run';
import { conflict } from './steering';

export const baseSchema = z.object({ baseBranch: z.string().trim().min(1) });

/** Points a run at another base branch. Only the run's own changes are carried there. */
export async function changeBase(
  control: Control,
  runId: string,
  baseBranch: string,
): Promise<void> {
  const { projectId, status, branch } = await loadRun(control, runId);
  if (status === 'done' || status === 'cancelled') {
    throw conflict(say(`Run ${runId} has ended.`, `运行 ${runId} 已结束。`));
  }
  const project = await getProject(control, projectId);
  const branches = (await listOrRefuse(project)).branches.filter((each) => each !== branch);
  if (!branches.includes(baseBranch)) throw noSuchBranch(project.location, baseBranch, branches);
  await changeRun(control, runId, ({ origin }) => ({
    origin: { ...origin, baseBranch, unborn: false },
  }));
}
