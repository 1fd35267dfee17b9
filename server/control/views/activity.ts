import { stripVTControlCharacters } from 'node:util';
import { type LogEntry, subjectOfCall, toolName } from '../../model/protocol/log';
import type { Outcome } from '../../model/run/outcome';
import { clipped, firstSentence } from '../../text/sentence';
import type { Control } from '../core/control';
import { agentsAtWork } from './agents-at-work';

const LONGEST_LINE = 160;

/** Every attempt of a run in brief, oldest first: what runs now, and where the time went. */
export async function runAttempts({ db }: Control, runId: string) {
  const attempts = await db.attempt.findMany({
    where: { runId },
    orderBy: { createdAt: 'asc' },
    select: {
      id: true,
      path: true,
      pool: true,
      round: true,
      status: true,
      outcome: true,
      createdAt: true,
      startedAt: true,
      endedAt: true,
    },
  });
  return attempts.map(({ outcome, createdAt, startedAt, endedAt, ...attempt }) => ({
    ...attempt,
    outcome: outcome ? { kind: (outcome as unknown as Outcome).kind } : null,
    startedAt: (startedAt ?? createdAt).getTime(),
    endedAt: endedAt?.getTime(),
  }));
}

function lineOf(entry: LogEntry): string {
  if (entry.kind === 'tool') return `${toolName(entry.name)} ${subjectOfCall(entry.input) ?? ''}`;
  if (entry.kind === 'text') return firstSentence(entry.text);
  if (entry.kind !== 'output' || entry.expected) return '';
  const lines = stripVTControlCharacters(entry.text).split(/[\r\n]/);
  return lines.findLast((line) => line.trim()) ?? '';
}

/** For each agent at work, the last thing that it did or said. */
export async function doingNow(control: Control, runId: string) {
  return (await agentsAtWork(control, runId)).flatMap(({ attemptId, path }) => {
    const last = control.logs.tail(attemptId).findLast(lineOf);
    const line = last && lineOf(last).replace(/\s+/g, ' ').trim();
    return line ? [{ path, line: clipped(line, LONGEST_LINE) }] : [];
  });
}

/** The screenshots of each step's newest attempt that took any. */
export async function runScreenshots({ db }: Control, runId: string) {
  const artifacts = await db.artifact.findMany({
    where: { runId, usable: true, name: { startsWith: 'screenshots/' } },
    orderBy: { id: 'asc' },
    select: { id: true, name: true, path: true, attemptId: true },
  });
  const newest = new Map(artifacts.map(({ path, attemptId }) => [path, attemptId]));
  return artifacts.filter(({ path, attemptId }) => newest.get(path) === attemptId);
}
