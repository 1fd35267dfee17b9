import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { textFile } from '../../../model/protocol/job';
import { FORK_ARTIFACT } from '../../../model/run/turn';
import { ifMissing, namesIn } from '../../../system/files';
import type { Attempt } from '../../attempt/context';
import {
  type Continuation,
  type Talk,
  conversationFolder,
  findContinuation,
  folderOfStep,
} from '../conversation';

const ASKED_LATER =
  "Your work on the story is over, and this is a read-only copy of that conversation. Answer the person's <question> in your system prompt. The folders have moved: trust what follows over what you were told before.";

/** A second check is part of the same attempt, and must have a session of its own. */
const sessionOf = (attemptId: string, skill: string): string =>
  hash('sha1', `${attemptId} ${skill}`).replace(
    /^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
    '$1-$2-4$3-8$4-$5',
  );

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

function contextTokens(talk: string): number {
  const last = talk.slice(talk.lastIndexOf('"usage":{')).slice(0, 1000);
  return ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens']
    .map((name) => Number(new RegExp(`"${name}":(\\d+)`).exec(last)?.[1] ?? 0))
    .reduce((sum, tokens) => sum + tokens);
}

async function talkIn(transcript: Transcript | undefined): Promise<Talk | undefined> {
  const text = transcript && (await fs.readFile(transcript.file, 'utf8').catch(ifMissing));
  if (!transcript || !text?.includes('"type":"assistant"')) return undefined;
  return {
    session: transcript.session,
    contextTokens: contextTokens(text),
    hasHeard: (section) => text.includes(JSON.stringify(section).slice(1, -1)),
  };
}

/** For a question about an attempt's work. The original stays out of the agent's reach. */
async function copyAskedConversation(
  { job, machine, produced }: Attempt,
  folder: string,
): Promise<Continuation | undefined> {
  const { about } = job.origin;
  if (!about) return undefined;
  const session = sessionOf(about.attemptId, about.skill);
  const from = folderOfStep(machine, about);
  const original = (await transcriptsIn(from)).find((each) => each.session === session);
  // After a try that failed, the copy may be the cause, and its folder has been an agent's.
  const isFirstTry = (await namesIn(folder)).length === 0;
  if (!original || !isFirstTry) return undefined;
  await fs.cp(original.file, path.join(folder, path.relative(from, original.file)));
  produced.artifacts.push(textFile(FORK_ARTIFACT, `${about.path} ${about.attemptId}\n`));
  return {
    session,
    note: `It answers from a copy of the conversation of ${about.path}.`,
    opening: (all) => [ASKED_LATER, ...all].join('\n\n'),
  };
}

/** Goes on with one of the step's conversations, if this machine has one that should. */
export async function openConversation(attempt: Attempt): Promise<Conversation> {
  const { job, log } = attempt;
  const folder = await conversationFolder(attempt);
  const sessionFor = (attemptId: string): string => sessionOf(attemptId, job.skill.name);
  const args = ['--session-id', sessionFor(job.attemptId)];
  const transcripts = await transcriptsIn(folder);
  const earlier =
    (await copyAskedConversation(attempt, folder)) ??
    (await findContinuation(job, {
      ofAttempt: (id) => talkIn(transcripts.find(({ session }) => session === sessionFor(id))),
      newest: () => talkIn(transcripts[0]),
    }));
  if (!earlier) return { folder, args, opening: (all) => all.join('\n\n') };
  log.note(earlier.note);
  return {
    folder,
    args: [...args, '--resume', earlier.session, '--fork-session'],
    opening: earlier.opening,
  };
}
