import {
  carryOn,
  halt,
  hasLanded,
  redo,
  resetItem,
  resume,
  retry,
  stop,
} from '../../engine/commands/steering';
import { nodesOf } from '../../engine/state';
import { type StepState, currentStep, isSettled, trailTo } from '../../engine/step-state';
import { ROOT, childPath } from '../../model/run/step-path';
import type { Budget } from '../../model/settings/limits';
import { resolveSettings } from '../../model/settings/settings';
import type { Transaction } from '../../store/database';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { type RunUpdate, changeRun } from './change-run';
import { takeMendedBase } from './mended-base';

export interface Target {
  runId: string;
  path: string;
}

export const conflict = (text: Message): Refusal => new Refusal(text, 'conflict');

export function stepStateAt(run: LiveRun, path: string): StepState {
  const stepState = trailTo(run.decision.steps, path).at(-1);
  if (!stepState) {
    throw new Refusal(
      say(`Run ${run.id} has no step ${path}.`, `运行 ${run.id} 中没有步骤 ${path}。`),
      'notFound',
    );
  }
  return stepState;
}

export const haltOf = ({ snapshot }: LiveRun) => nodesOf(snapshot.state).run.halt;

/** Changes a run that has not ended. */
export async function steer(
  control: Control,
  runId: string,
  use: (run: LiveRun, tx: Transaction) => RunUpdate | Promise<RunUpdate>,
): Promise<void> {
  await changeRun(control, runId, (run, tx) => {
    if (run.status === 'done') {
      throw conflict(
        say(
          `Run ${runId} is done. Start a new one for further changes.`,
          `运行 ${runId} 已完成。如需更多改动，请开始新的运行。`,
        ),
      );
    }
    if (haltOf(run)?.kind === 'cancelled') {
      throw conflict(
        say(
          `Run ${runId} was cancelled. Its landed work is on ${run.branch}.`,
          `运行 ${runId} 已取消。已合入的成果在 ${run.branch} 上。`,
        ),
      );
    }
    return use(run, tx);
  });
}

function unlanded(run: LiveRun, path: string): StepState {
  if (hasLanded(run.snapshot.state, path)) {
    throw conflict(
      say(
        `${path} has landed. Change it with a further story, or drop it.`,
        `${path} 已合入。请用新的故事来修改，或将其撤下。`,
      ),
    );
  }
  return stepStateAt(run, path);
}

function unlandedItem(run: LiveRun, path: string): StepState {
  const stepState = unlanded(run, path);
  if (!stepState.item) throw new Refusal(say(`${path} is not a story.`, `${path} 不是一个故事。`));
  return stepState;
}

export function unfinishedItem(run: LiveRun, path: string): StepState {
  const stepState = unlandedItem(run, path);
  if (isSettled(stepState)) {
    throw conflict(say(`${path} has no work left.`, `${path} 已没有待做的工作。`));
  }
  return stepState;
}

export const haltRun = (
  control: Control,
  { name: by }: Actor,
  runId: string,
  kind: 'paused' | 'cancelled',
  now?: boolean,
): Promise<void> =>
  steer(control, runId, ({ snapshot }) => ({
    change: halt(snapshot.state, { kind, by, ...(now && { now }) }),
  }));

export async function resumeRun(
  control: Control,
  { name: by }: Actor,
  runId: string,
): Promise<void> {
  await takeMendedBase(control, runId);
  await changeRun(control, runId, ({ snapshot, decision }) => ({
    change: resume(snapshot.state, decision.steps, { by }),
  }));
}

export const stopStory = (
  control: Control,
  { name: by }: Actor,
  { runId, path }: Target,
): Promise<void> =>
  steer(control, runId, (run) => ({
    change: stop(run.snapshot.state, unfinishedItem(run, path), { by }),
  }));

export const resetStory = (
  control: Control,
  { name: by }: Actor,
  { runId, path }: Target,
  how: 'restarted' | 'skipped',
): Promise<void> =>
  steer(control, runId, (run) => ({
    change: resetItem(run.snapshot.state, unlandedItem(run, path), how, { by }),
  }));

export type Retry = Target & { from?: string; note?: string };

/**
 * Without `from`, tries again the step that is blocked, or lets a stopped story go on. With it,
 * does that step of the story again.
 */
export function retryOf(run: LiveRun, actor: Actor, { path, from, note }: Retry): RunUpdate {
  const { state } = run.snapshot;
  const act = { by: actor.name, text: note };
  const trail = (to: string): StepState[] => trailTo(run.decision.steps, to);
  if (from !== undefined) {
    return {
      change: redo(
        state,
        trail(unlanded(run, childPath(unlandedItem(run, path).path, from)).path),
        act,
      ),
    };
  }

  const stepState = currentStep(stepStateAt(run, path));
  const isStopped = trail(stepState.path).some((each) => nodesOf(state).step(each.path).stopped);
  if (isStopped) {
    return {
      change:
        note || stepState.failure !== undefined
          ? redo(state, trail(redoTarget(stepState)), act)
          : carryOn(state, trail(stepState.path), act),
    };
  }
  if (stepState.status !== 'blocked') {
    throw conflict(
      say(
        `${path} is not blocked. Name the step to go back to.`,
        `${path} 并未受阻。请指定要从哪个步骤重做。`,
      ),
    );
  }
  return { change: retry(state, stepState, act) };
}

/** A note is for whoever repairs the work, not for the step that judges it. */
export const redoTarget = ({ path, step }: StepState): string =>
  step.on_fail ? `${path.slice(0, -step.id.length)}${step.on_fail.to}` : path;

export const setBudget = (
  control: Control,
  actor: Actor,
  runId: string,
  budget: Partial<Budget>,
): Promise<void> =>
  steer(control, runId, ({ snapshot }) => ({
    settings: resolveSettings(snapshot.settings, { budget }),
    events: [
      {
        type: 'budgetSet',
        path: ROOT,
        by: actor.name,
        text: Object.entries(budget)
          .map(([key, value]) => `${key}: ${value}`)
          .join(', '),
      },
    ],
  }));
