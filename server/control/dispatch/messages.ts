import { asNote, messagesTo, recordReplies } from '../../engine/commands/messages';
import { Draft, nodesOf } from '../../engine/state';
import type { Report, Task } from '../../model/protocol/job';
import type { Attempt } from '../../store/database';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { changeRun } from '../runs/change-run';

type Held = Pick<Attempt, 'id' | 'runId' | 'path' | 'skill'>;

/**
 * The messages that an attempt's runner does not have yet. Every heartbeat asks, so this reads only
 * memory, which always holds a run that is at work.
 */
export function messagesFor({ liveRuns }: Control, attempt: Held, { received = 0 }: Report) {
  const run = liveRuns.get(attempt.runId);
  const sent = run ? messagesTo(nodesOf(run.snapshot.state).leaf(attempt.path), attempt.id) : [];
  return sent.slice(received).map(({ text }) => text);
}

export async function takeReplies(
  control: Control,
  { id: attemptId, runId, path, skill }: Held,
  { replies = [] }: Report,
): Promise<void> {
  if (replies.length === 0) return;
  await changeRun(control, runId, ({ snapshot }) => {
    const draft = new Draft(snapshot.state);
    recordReplies(draft, { path, attemptId }, { by: skill, replies });
    return { change: draft };
  });
}

/** What people said to a step's earlier attempts stays binding. */
export async function withEarlierMessages(
  control: Control,
  { id, runId, path, task: stored }: Attempt,
): Promise<Task> {
  const task = stored as unknown as Task;
  const { messages = [] } = nodesOf((await loadRun(control, runId)).snapshot.state).leaf(path);
  const earlier = messages
    .filter(({ attemptId }) => attemptId !== id)
    .map(({ text }) => asNote(path, text, task.round));
  return { ...task, notes: [...task.notes, ...earlier] };
}
