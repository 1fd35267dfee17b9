import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Job } from '../../model/protocol/job';
import type { Attempt, Machine } from '../attempt/context';

const MOVED =
  'The folders may have moved, and the output folder is empty again: trust what follows over what you were told before.';
const AFTER_CUT = `You were cut off, and now go on. Your edits to the repository are kept. ${MOVED}`;
const NEXT_ROUND = `The story has come back to you for another round. Its code is in the checkout, and may have changed since you saw it. What is not repeated here still holds. ${MOVED}`;

/** A conversation with more than this in its context has little room for another round. */
const FULL_TOKENS = 120_000;

/** A conversation in which the model has spoken. */
export interface Talk {
  /** The agent's own name for it. */
  session: string;
  contextTokens: number;
  hasHeard: (section: string) => boolean;
}

/** The conversations of one step that this machine has. */
export interface History {
  ofAttempt: (attemptId: string) => Promise<Talk | undefined>;
  newest: () => Promise<Talk | undefined>;
}

export interface Continuation {
  session: string;
  /** For the attempt's log. */
  note: string;
  /** The message that starts this attempt. */
  opening: (sections: string[]) => string;
}

type Speaker = { runId: string; path: string; skill: string; model?: string };

/**
 * Each step has a folder of its own, so that no agent can read another's conversation, and so has
 * each model. `agent` keeps apart those that store their conversations differently.
 */
export function folderOfStep({ home }: Machine, step: Speaker, agent?: string): string {
  const owner = [step.path, step.skill, step.model, agent].filter(Boolean).join(' ');
  return path.join(home.conversations, step.runId, hash('sha1', owner));
}

export async function conversationFolder(
  { job, machine }: Attempt,
  agent?: string,
): Promise<string> {
  const step = { ...job.task, runId: job.runId, skill: job.skill.name };
  const folder = folderOfStep(machine, step, agent);
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** A fresh context is the better hope for a fault that has outlasted a round, or after a bad end. */
function goesOnFromLastRound({ skill, task }: Pick<Job, 'skill' | 'task'>): boolean {
  const [last, before] = task.notes.filter(({ kind }) => kind === 'failure').toReversed();
  const hasStalled = last?.faults?.some((fault) => before?.faults?.includes(fault));
  const wentWrong = task.source.conversations?.length === 0;
  const worksInRounds = skill.effect === 'write' || skill.effect === 'test';
  return worksInRounds && task.round > 1 && !!task.source.code && !hasStalled && !wentWrong;
}

/** The step's conversation that was cut off, or that of its last round, if one should go on. */
export async function findContinuation(
  job: Pick<Job, 'skill' | 'task'>,
  history: History,
): Promise<Continuation | undefined> {
  for (const attemptId of (job.task.source.conversations ?? []).toReversed()) {
    const cutOff = await history.ofAttempt(attemptId);
    if (!cutOff) continue;
    return {
      session: cutOff.session,
      note: 'It goes on with the conversation that was cut off.',
      opening: (all) => [AFTER_CUT, ...all].join('\n\n'),
    };
  }

  const talk = goesOnFromLastRound(job) ? await history.newest() : undefined;
  if (!talk || talk.contextTokens > FULL_TOKENS) return undefined;
  // The first part says where things are now, which may be where they were two rounds ago.
  const isNews = (section: string, index: number): boolean =>
    index === 0 || !talk.hasHeard(section);
  return {
    session: talk.session,
    note: 'It goes on with the conversation of its last round.',
    opening: (all) => [NEXT_ROUND, ...all.filter(isNews)].join('\n\n'),
  };
}
