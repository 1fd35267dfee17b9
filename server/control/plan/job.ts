import type { Job, Task } from '../../model/job';
import type { StoredFile } from '../../store/blobs';
import type { LiveRun } from '../live-run';

/** The step that works a revision into the plan reads both texts. Every other step reads the one in force. */
export function documentsFor({ documents, snapshot }: LiveRun, { path }: Task): StoredFile[] {
  const proposed = snapshot.state.nodes.get(path)?.plan?.proposal?.documents;
  return proposed
    ? [
        ...proposed,
        ...documents
          .filter(({ name }) => name === 'PRD.md')
          .map((file) => ({ ...file, name: 'PRD.previous.md' })),
      ]
    : documents;
}

/** What people have done to a plan, for the step that makes it. */
export function planningFor({ snapshot }: LiveRun, task: Task): Pick<Job, 'task' | 'edits'> {
  const { revised, edits } = snapshot.state.nodes.get(task.path)?.plan ?? {};
  return {
    task: revised ? { ...task, values: { ...task.values, 'input.listed': revised.listed } } : task,
    edits,
  };
}
