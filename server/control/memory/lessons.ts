import { descendants } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import type { RunEvent } from '../../model/run/event';
import {
  type Lesson,
  MAX_MEMORY_CHARACTERS,
  type MemorySource,
  memorySchema,
} from '../../model/settings/memory';
import type { Transaction } from '../../store/database';
import { storyStates, storyView } from '../../stories/progress';
import { pluck } from '../../text/expressions/references';
import type { LiveRun } from '../core/live-run';
import { keepLesson } from './entries';

type Proposal = Lesson & Pick<MemorySource, 'cause' | 'by' | 'path'>;

/**
 * Read only once the run is done, so that nothing is learned from a version that was thrown away.
 */
function fromAgents({ decision, snapshot }: LiveRun): Proposal[] {
  return [...descendants(decision.steps)].flatMap(({ step, path, outputs, children }) => {
    const field = children
      ? undefined
      : skillOf(snapshot.definitions, step)?.outputs.find(({ type }) => type === 'list[memory]');
    const lessons = field
      ? (memorySchema.array().safeParse(pluck(outputs, [field.name])).data ?? [])
      : [];
    return lessons.slice(0, 10).map((lesson) => ({ ...lesson, cause: 'agent' as const, path }));
  });
}

function hardestStories({ decision, snapshot }: LiveRun): Proposal[] {
  const stories = storyStates(decision.steps).map((stepState) =>
    storyView(stepState, snapshot.state),
  );
  const hardest = stories
    .filter(({ rounds }) => rounds > 1)
    .sort((a, b) => b.rounds - a.rounds)
    .slice(0, 3);
  const text = `Work that took more than one round: ${hardest.map(({ title, rounds }) => `"${title}" (${rounds})`).join(', ')}.`;
  return hardest.length > 0 ? [{ kind: 'retrospective', text, cause: 'run' }] : [];
}

function proposalsFrom(run: LiveRun, event: RunEvent): Proposal[] {
  const { path } = event;
  if (event.type === 'rejected' && event.text) {
    return [{ kind: 'feedback', text: event.text, cause: 'rejection', by: event.by, path }];
  }
  // A failure's text is about one round, and may prove wrong, so it teaches later work nothing.
  const isDone = event.type === 'status' && event.status === 'done';
  return isDone ? [...fromAgents(run), ...hardestStories(run)] : [];
}

/** Turns what has just happened in a run into entries, with no model. */
export async function recordLessons(
  tx: Transaction,
  run: LiveRun,
  events: RunEvent[],
): Promise<void> {
  const proposals = events.flatMap((event) => proposalsFrom(run, event));
  if (proposals.length === 0) return;
  const { title, trial, trigger } = await tx.run.findUniqueOrThrow({
    where: { id: run.id },
    select: { title: true, trial: true, trigger: true },
  });
  // In such a run, anything but a member's own words may have been steered from outside.
  const readOutsiders = trigger !== null || run.origin.issue !== undefined;
  for (const { kind, text, ...source } of trial ? [] : proposals) {
    const whole = text.replaceAll('\0', '').trim();
    const kept =
      whole.length > MAX_MEMORY_CHARACTERS
        ? `${whole.slice(0, MAX_MEMORY_CHARACTERS - 1).replace(/[\uD800-\uDBFF]$/, '')}…`
        : whole;
    await keepLesson(
      tx,
      run.projectId,
      { kind, text: kept },
      { ...source, runId: run.id, runTitle: title },
      !readOutsiders || source.by !== undefined,
    );
  }
}
