import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { ifMissing, namesIn } from '../../../system/files';
import type { Attempt } from '../../attempt/context';

const sessionOf = (attemptId: string): string =>
  hash('sha1', attemptId).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');

const GOING_ON =
  'You were cut off, and now go on. Your edits to the repository are kept. The folders may have moved, and the output folder is empty again: trust what follows over what you were told before.';

export interface Conversation {
  /** Claude Code's own folder, which holds its transcripts. */
  folder: string;
  args: string[];
  /** Goes before the brief. */
  preamble: string;
}

async function holdsTalk(folder: string, session: string): Promise<boolean> {
  const projects = path.join(folder, 'projects');
  for (const name of await namesIn(projects)) {
    const text = await fs
      .readFile(path.join(projects, name, `${session}.jsonl`), 'utf8')
      .catch(ifMissing);
    if (text?.includes('"type":"assistant"')) return true;
  }
  return false;
}

/**
 * Goes on with the newest conversation that was cut off at this step, if this machine has it.
 * Each step has a folder of its own, so that no agent can read another's conversation.
 */
export async function openConversation({
  job,
  machine: { home },
  log,
}: Attempt): Promise<Conversation> {
  const folder = path.join(
    home.conversations,
    job.runId,
    hash('sha1', `${job.task.path} ${job.skill.name}`),
  );
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  // A second check is part of the same attempt, and must have a session of its own.
  const session = (attemptId: string): string => sessionOf(`${attemptId} ${job.skill.name}`);
  const args = ['--session-id', session(job.attemptId)];
  for (const earlier of (job.task.source.conversations ?? []).toReversed().map(session)) {
    if (!(await holdsTalk(folder, earlier))) continue;
    log.note('It goes on with the conversation that was cut off.');
    return {
      folder,
      args: [...args, '--resume', earlier, '--fork-session'],
      preamble: `${GOING_ON}\n\n`,
    };
  }
  return { folder, args, preamble: '' };
}
