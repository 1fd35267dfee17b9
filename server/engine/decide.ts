import type { Step } from '../model/definitions/workflow';
import type { Task } from '../model/protocol/job';
import type { RunStatus } from '../model/run/event';
import type { Hold } from '../model/run/hold';
import { EARLY_DELIVERY, ROOT, pathAndAncestors } from '../model/run/step-path';
import type { Wait } from '../model/run/wait';
import { withInterruption } from './commands/attempts';
import { earlyDeliveryStep } from './early-delivery';
import { type Offer, type Ready, type Walk, noFindings } from './evaluate/evaluation';
import { takeExclusivePaths } from './evaluate/exclusive';
import { advanceQueue } from './evaluate/merge-queue';
import { rootSite } from './evaluate/site';
import { walkSteps } from './evaluate/steps';
import { askAfterDrop } from './policy/cut-off';
import { type Change, Draft, type Snapshot } from './state';
import { type Standing, isSettled, leadingChild } from './step-state';

export interface Decision {
  /** What follows from the state with no attempt: failures sent back, landings, conditions. */
  change: Change;
  status: RunStatus;
  steps: Standing[];
  ready: Ready[];
  taskOf: (ready: Ready) => Task;
  /** The ids of the attempts that are still wanted. Any other is to be stopped. */
  running: ReadonlySet<string>;
  /** Open gates and questions. */
  asks: Standing[];
  /** Paused providers and reached budgets that keep a step from starting. */
  holds: Hold[];
  wakeAt?: number;
}

/** What starts, what ends, and why the rest waits. */
export function decide(snapshot: Snapshot, now: number): Decision {
  const draft = new Draft(snapshot.state);
  const site = rootSite(snapshot.definitions);
  for (;;) {
    site.catchUp(snapshot.state, draft);
    const walk: Walk = { snapshot, now, draft, lists: new Map(), ...noFindings() };
    const owner = { path: ROOT, lineage: '' };
    const walkTop = (top: Step[]): Standing[] =>
      walkSteps(walk, {
        path: ROOT,
        site,
        parent: undefined,
        steps: top,
        inputs: '',
        notes: [],
        owner,
        item: undefined,
        standings: [],
      });
    const walked = walkTop(snapshot.definitions.workflow.steps);
    const delivery =
      draft.node(EARLY_DELIVERY).notes &&
      !walked.every(isSettled) &&
      earlyDeliveryStep(snapshot.definitions);
    if (delivery) walked.push(...walkTop([delivery]));
    const waits = new Map<string, Wait>();
    if (!walk.again) advanceQueue(walk, waits);
    if (walk.again) continue;

    const ready = takeTurns(walk, waits);
    const steps = withWaits(walked, waits);
    dropStaleAttempts(walk);
    const status = statusOf(walk, steps, ready);
    const asks = draft.node(ROOT).halt?.kind === 'cancelled' ? [] : walk.asks;
    const taskOf = (chosen: Ready): Task =>
      (walk.offers.find((offer) => offer.ready === chosen) as Offer).task(walk);
    return {
      change: draft,
      status,
      steps,
      ready,
      taskOf,
      running: new Set(walk.running.keys()),
      asks,
      holds: [...walk.holds.values()],
      wakeAt: walk.wakeAt,
    };
  }
}

/** A paused run still counts as running until its last attempt has finished. */
function statusOf(
  { draft, running, wakeAt, asks, holds }: Walk,
  steps: Standing[],
  ready: Ready[],
): RunStatus {
  if (steps.every(isSettled)) return 'done';
  if (ready.length > 0 || running.size > 0) return 'running';
  const { halt } = draft.node(ROOT);
  if (halt) return halt.kind;
  if (wakeAt !== undefined) return 'running';
  return asks.length > 0 || holds.size > 0 ? 'waiting' : 'blocked';
}

/** One step at a time moves a group's head, and one item at a time writes an exclusive path. Adds the others to `waits`. */
function takeTurns(walk: Walk, waits: Map<string, Wait>): Ready[] {
  const busy = new Set(
    [...walk.running.values()].filter(({ effect }) => effect === 'moves').map(({ owner }) => owner),
  );
  const startable: Ready[] = [];
  for (const { ready, writer } of walk.offers) {
    const { effect, owner } = ready.attempt;
    if (effect !== 'moves') {
      startable.push(ready);
      continue;
    }
    const wait: Wait | undefined = busy.has(owner)
      ? { kind: 'turn' }
      : writer && takeExclusivePaths(walk, writer);
    if (wait) waits.set(ready.path, wait);
    else startable.push(ready);
    if (!wait && effect === 'moves') busy.add(owner);
  }
  return startable;
}

/** Turns and the merge queue are settled after the walk, so a step that looked ready may not be, nor the groups around it. */
function withWaits(steps: Standing[], waits: Map<string, Wait>): Standing[] {
  const affected = new Set([...waits.keys()].flatMap(pathAndAncestors));
  const revise = (standing: Standing): Standing => {
    if (!affected.has(standing.path)) return standing;
    if (!standing.children) {
      return { ...standing, status: 'waiting', wait: waits.get(standing.path) };
    }
    const children = standing.children.map(revise);
    const { status, wait } = leadingChild(children) ?? standing;
    return { ...standing, children, status, wait };
  };
  return steps.map(revise);
}

function dropStaleAttempts({ snapshot, draft, running }: Walk): void {
  snapshot.state.nodes.forEach(({ attempt }, path) => {
    if (attempt && !running.has(attempt.id)) {
      draft.update(path, {
        attempt: undefined,
        ...withInterruption(draft.node(path), attempt),
        ...askAfterDrop(attempt),
      });
    }
  });
}
