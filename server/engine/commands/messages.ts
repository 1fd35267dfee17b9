import type { LeafNode } from '../../model/run/node-state';
import type { Note } from '../../model/run/note';
import { parentPath } from '../../model/run/step-path';
import type { Draft } from '../state';

type Sent = NonNullable<LeafNode['messages']>[number];

export const messagesTo = ({ messages = [] }: LeafNode, attemptId: string): Sent[] =>
  messages.filter((message) => message.attemptId === attemptId);

export const asNote = (path: string, text: string, round: number): Note => ({
  kind: 'message',
  from: path,
  text,
  round,
});

/** Leaves words for the attempt that is at work at `path`, which goes on. */
export function sendMessage(draft: Draft, path: string, act: { by: string; text: string }): void {
  const { attempt, messages = [] } = draft.leaf(path);
  if (!attempt) return;
  draft.update(path, { messages: [...messages, { attemptId: attempt.id, text: act.text }] });
  draft.events.push({ type: 'messaged', path, ...act });
}

/** Each message takes one reply, however often that is reported. */
export function recordReplies(
  draft: Draft,
  { path, attemptId }: { path: string; attemptId: string },
  { by, replies }: { by: string; replies: { to: number; text: string }[] },
): void {
  for (const { to, text } of replies) {
    const node = draft.leaf(path);
    const message = messagesTo(node, attemptId)[to];
    if (!message || message.hasReply) continue;
    const messages = node.messages?.map((each) =>
      each === message ? { ...each, hasReply: true } : each,
    );
    draft.update(path, { messages });
    draft.events.push({ type: 'replied', path, by, text });
  }
}

/** A message that came too late for its attempt becomes a note, so that the step is done again. */
export function redoForUnheard(
  draft: Draft,
  { path, attemptId, heard = 0 }: { path: string; attemptId: string; heard?: number },
): void {
  const node = draft.leaf(path);
  const unheard = messagesTo(node, attemptId).slice(heard);
  if (unheard.length === 0) return;
  draft.update(path, { messages: node.messages?.filter((each) => !unheard.includes(each)) });
  const round = draft.round(parentPath(path));
  for (const { text } of unheard) draft.addNote(path, asNote(path, text, round));
}
