import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Job } from '../../../model/protocol/job';
import { ifMissing, namesIn } from '../../../system/files';
import type { Attempt } from '../../attempt/context';

const sessionOf = (attemptId: string): string =>
  hash('sha1', attemptId).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');

const MOVED =
  'The folders may have moved, and the output folder is empty again: trust what follows over what you were told before.';
const AFTER_CUT = `You were cut off, and now go on. Your edits to the repository are kept. ${MOVED}`;
const NEXT_ROUND = `The story has come back to you for another round. Its code is in the checkout, and may have changed since you saw it. What is not repeated here still holds. ${MOVED}`;

/** A conversation with more than this in its context has little room for another round. */
const FULL_TOKENS = 120_000;

export interface Conversation {
  /** Claude Code's own folder, which holds its transcripts. */
  folder: string;
  args: string[];
  /** The message that starts this attempt. */
  opening: (sections: string[]) => string;
}

interface Transcript {
  session: string;
  file: string;
  changedAt: number;
}

async function transcriptsIn(folder: string): Promise<Transcript[]> {
  const projects = path.join(folder, 'projects');
  const found: Transcript[] = [];
  for (const project of await namesIn(projects)) {
    for (const name of await namesIn(path.join(projects, project))) {
      const file = path.join(projects, project, name);
      const session = /^([\da-f-]{36})\.jsonl$/.exec(name)?.[1];
      const stat = session ? await fs.lstat(file).catch(ifMissing) : undefined;
      if (session && stat?.isFile()) found.push({ session, file, changedAt: stat.mtimeMs });
    }
  }
  return found.sort((a, b) => b.changedAt - a.changedAt);
}

async function talkIn(transcript: Transcript | undefined): Promise<string | undefined> {
  const text = transcript && (await fs.readFile(transcript.file, 'utf8').catch(ifMissing));
  return text?.includes('"type":"assistant"') ? text : undefined;
}

function contextTokens(talk: string): number {
  const last = talk.slice(talk.lastIndexOf('"usage":{')).slice(0, 1000);
  return ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens']
    .map((name) => Number(new RegExp(`"${name}":(\\d+)`).exec(last)?.[1] ?? 0))
    .reduce((sum, tokens) => sum + tokens);
}

/** A fresh context is the better hope for a fault that has outlasted a round, or after a bad end. */
function goesOnFromLastRound({ skill, task }: Pick<Job, 'skill' | 'task'>): boolean {
  const [last, before] = task.notes.filter(({ kind }) => kind === 'failure').toReversed();
  const hasStalled = last?.faults?.some((fault) => before?.faults?.includes(fault));
  const wentWrong = task.source.conversations?.length === 0;
  const worksInRounds = skill.effect === 'write' || skill.effect === 'test';
  return worksInRounds && task.round > 1 && !!task.source.code && !hasStalled && !wentWrong;
}

/**
 * Goes on with the step's conversation that was cut off, or with that of its last round, if this
 * machine has it. Each step has a folder of its own, so that no agent can read another's
 * conversation, and so has each model.
 */
export async function openConversation({ job, machine, log }: Attempt): Promise<Conversation> {
  const owner = [job.task.path, job.skill.name, job.task.model].filter(Boolean).join(' ');
  const folder = path.join(machine.home.conversations, job.runId, hash('sha1', owner));
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  // A second check is part of the same attempt, and must have a session of its own.
  const sessionFor = (attemptId: string): string => sessionOf(`${attemptId} ${job.skill.name}`);
  const args = ['--session-id', sessionFor(job.attemptId)];
  const resuming = (session: string) => [...args, '--resume', session, '--fork-session'];
  const transcripts = await transcriptsIn(folder);

  for (const cutOff of (job.task.source.conversations ?? []).toReversed().map(sessionFor)) {
    if (!(await talkIn(transcripts.find(({ session }) => session === cutOff)))) continue;
    log.note('It goes on with the conversation that was cut off.');
    return { folder, args: resuming(cutOff), opening: (all) => [AFTER_CUT, ...all].join('\n\n') };
  }

  const [newest] = transcripts;
  const talk = goesOnFromLastRound(job) ? await talkIn(newest) : undefined;
  if (!newest || !talk || contextTokens(talk) > FULL_TOKENS) {
    return { folder, args, opening: (all) => all.join('\n\n') };
  }
  log.note('It goes on with the conversation of its last round.');
  // The first part says where things are now, which may be where they were two rounds ago.
  const isNews = (section: string, index: number): boolean =>
    index === 0 || !talk.includes(JSON.stringify(section).slice(1, -1));
  return {
    folder,
    args: resuming(newest.session),
    opening: (all) => [NEXT_ROUND, ...all.filter(isNews)].join('\n\n'),
  };
}
