import { skillNamed } from '../../model/definitions/definitions';
import type { Task } from '../../model/protocol/job';
import type { MemorySource } from '../../model/settings/memory';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { chooseMemories } from './relevance';

const MEMORY_TOKENS = 800;
const TOPIC_CHARACTERS = 8000;

function wordsIn(value: unknown): string {
  if (typeof value === 'string') return value.slice(0, TOPIC_CHARACTERS);
  return typeof value === 'object' && value !== null
    ? Object.values(value).slice(0, 50).map(wordsIn).join(' ')
    : '';
}

/** The words that say what a step is about. */
export async function topicOf({ blobs }: Control, run: LiveRun, task: Task): Promise<string> {
  const prd = task.item ? undefined : run.documents.find(({ name }) => name === 'PRD.md');
  return wordsIn([
    task.skill,
    task.item?.value,
    task.params,
    task.values,
    task.notes.map(({ text }) => text),
    prd && (await blobs.read(prd.hash)).toString(),
  ]);
}

/**
 * What this run itself proposed is left out, unless it is pinned: its steps have that as feedback,
 * where it belongs.
 */
export async function memoryFor(control: Control, run: LiveRun, task: Task): Promise<string[]> {
  const rows = await control.db.memory.findMany({
    where: { projectId: run.projectId, accepted: true },
    orderBy: { updatedAt: 'desc' },
  });
  const entries = rows.filter(
    ({ pinned, sources }) =>
      pinned || (sources as unknown as MemorySource[]).some(({ runId }) => runId !== run.id),
  );
  if (entries.length === 0) return [];
  const topic = await topicOf(control, run, task);
  const budget =
    skillNamed(run.snapshot.definitions, task.skill).context_budget?.max_tokens ?? Infinity;
  return chooseMemories(entries, topic, Math.min(MEMORY_TOKENS, budget / 10));
}
