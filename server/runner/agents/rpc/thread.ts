import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { readIfThere, removeAll, writeDurably } from '../../../system/files';
import type { Attempt } from '../../attempt/context';
import {
  type Continuation,
  type Talk,
  conversationFolder,
  findContinuation,
} from '../conversation';

/** What the runner notes of one attempt's conversation. The agent cannot reach these notes. */
interface Entry {
  attemptId: string;
  session: string;
  contextTokens: number;
  /** Digests of the brief's sections. */
  heard: string[];
}

const digest = (section: string): string => hash('sha1', section);

const talkOf = (entry: Entry | undefined): Talk | undefined =>
  entry && { ...entry, hasHeard: (section) => entry.heard.includes(digest(section)) };

/** The conversation of one attempt, and the folders that its agent keeps things in. */
export interface Thread {
  /** For the agent's settings. It is new for each attempt, so that nothing planted there lasts. */
  home: string;
  /** For the agent's transcripts, which the step's later attempts find again. */
  kept: string;
  earlier?: Continuation;
  /**
   * Notes the session that this attempt talks in, and gives its first message. Without
   * `goesOnFrom`, the session is a new one.
   */
  begin: (session: string, sections: string[], goesOnFrom?: Continuation) => Promise<string>;
  noteContext: (contextTokens: number) => Promise<void>;
}

export async function openThread(attempt: Attempt): Promise<Thread> {
  const { job, log } = attempt;
  const folder = await conversationFolder(attempt, job.agent?.name);
  const home = path.join(folder, 'home');
  const kept = path.join(folder, 'kept');
  await removeAll(home);
  for (const each of [home, kept]) await fs.mkdir(each, { recursive: true });

  const notes = path.join(folder, 'sessions.json');
  const entries = JSON.parse((await readIfThere(notes)) ?? '[]') as Entry[];
  let own: Entry | undefined;
  const save = (): Promise<void> => writeDurably(notes, JSON.stringify([...entries, own]));
  return {
    home,
    kept,
    earlier: await findContinuation(job, {
      ofAttempt: async (id) => talkOf(entries.findLast(({ attemptId }) => attemptId === id)),
      newest: async () => talkOf(entries.at(-1)),
    }),
    async begin(session, sections, goesOnFrom) {
      const before = entries.findLast((entry) => entry.session === goesOnFrom?.session);
      const heard = [...new Set([...(before?.heard ?? []), ...sections.map(digest)])];
      own = { attemptId: job.attemptId, session, heard, contextTokens: before?.contextTokens ?? 0 };
      await save();
      if (!goesOnFrom) return sections.join('\n\n');
      log.note(goesOnFrom.note);
      return goesOnFrom.opening(sections);
    },
    async noteContext(contextTokens) {
      if (!own) return;
      own.contextTokens = contextTokens;
      await save();
    },
  };
}
