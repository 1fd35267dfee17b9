import { fetchUpstream, withUpstream } from '../../git/upstream';
import type { Project } from '../../store/database';
import type { Control } from '../core/control';
import { fetchTip } from './origin-tip';

/** What a run is to be put on top of now: the base branch, with its upstream if it is a checkout's. */
export async function fetchBase(
  control: Control,
  project: Project,
  branch: string,
): Promise<string | undefined> {
  const repository = control.repositoryOf(project.id);
  const tip = await fetchTip(control, project, branch);
  if (!tip) return undefined;
  await fetchUpstream(repository, project, branch);
  return withUpstream(repository, project, branch, tip);
}
