import { nodesOf } from '../../engine/state';
import { type StepState, trailTo } from '../../engine/step-state';
import type { RunEvent } from '../../model/run/event';
import type { Outcome } from '../../model/run/outcome';
import { childPath, parentPath } from '../../model/run/step-path';
import { storyView } from '../../stories/progress';
import { scopeFieldOf } from '../../stories/wired';
import { pluck } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { findPlan } from '../runs/plan';
import { stepStateAt } from '../runs/steering';
import { asDelivered } from './as-delivered';
import { knownDocuments } from './plan';
import { resultOfStep } from './result';
import { stepView } from './run';
import { slotWaits } from './slots';

/**
 * An exact range, where `startsWith` would treat `_` and `%` in an id as wildcards and ignore case.
 */
const atOrBelow = (path: string) => ({
  OR: [{ path }, { path: { gt: `${path}/`, lt: `${path}0` } }],
});

/** A finished story's steps are no longer evaluated, and all of them have passed. */
const childrenOf = ({ children, step, path, status, outputs }: StepState): StepState[] =>
  children ??
  (step.steps ?? []).map((child) => ({
    step: child,
    path: childPath(path, child.id),
    status,
    outputs: pluck(outputs, [child.id]),
  }));

function findStepState(run: LiveRun, path: string): StepState {
  const parent = trailTo(run.decision.steps, parentPath(path)).at(-1);
  return (
    (parent?.item && childrenOf(parent).find((child) => child.path === path)) ??
    stepStateAt(run, path)
  );
}

/** A step, a group or a story, with every attempt within it. */
export async function stepDetail(control: Control, runId: string, path: string, among?: string[]) {
  const run = await loadRun(control, runId);
  const stepState = findStepState(run, path);
  const plan = findPlan(run);
  const within = { runId, ...atOrBelow(path) };
  const inherited = nodesOf(run.snapshot.state).step(path.split('/', 1)[0] ?? '').inherited;
  const made = inherited ? { OR: [within, { id: { in: inherited }, ...atOrBelow(path) }] } : within;
  const [attempts, events, slots, delivered] = await Promise.all([
    control.db.attempt.findMany({
      where: made,
      orderBy: { createdAt: 'asc' },
      omit: { task: true, tokenHash: true },
      include: {
        artifacts: {
          where: { runId },
          select: { id: true, name: true, size: true, editedBy: true },
        },
      },
    }),
    control.db.event.findMany({ where: within, orderBy: { id: 'asc' } }),
    slotWaits(control, run, among),
    asDelivered(control, run),
  ]);
  return {
    ...stepView(stepState, slots),
    outputs: stepState.outputs,
    /** At a gate: the outputs that it asks about, as text. */
    result: stepState.status === 'gate' ? resultOfStep(run.snapshot.definitions, stepState) : '',
    /** The outputs that hold the run's plan and its group's scope, where this step gives them. */
    planField: plan?.stepState.path === path ? plan.field : undefined,
    scopeField: scopeFieldOf(stepState.step),
    item: stepState.item?.value,
    story: stepState.item && delivered(storyView(stepState, run.snapshot.state)),
    steps: childrenOf(stepState).map((child) => stepView(child, slots)),
    code: nodesOf(run.snapshot.state).group(path).code,
    attempts: attempts.map(({ outcome, createdAt, startedAt, endedAt, ...attempt }) => ({
      ...attempt,
      outcome: outcome as unknown as Outcome | null,
      createdAt: createdAt.getTime(),
      startedAt: startedAt?.getTime(),
      endedAt: endedAt?.getTime(),
    })),
    history: events.map(({ id, at, data }) => ({
      id,
      at: at.getTime(),
      ...(data as unknown as RunEvent),
    })),
  };
}

export async function runDiff(
  control: Control,
  runId: string,
  range?: { base: string; head: string },
): Promise<string> {
  const { projectId, origin, snapshot } = await loadRun(control, runId);
  return control
    .repositoryOf(projectId)
    .diff(range?.base ?? origin.startCommit, range?.head ?? snapshot.state.head);
}

/** An artifact by its id, or one of the run's documents by its name or its hash. */
export async function findRunFile(
  control: Control,
  runId: string,
  key: string,
): Promise<{ name: string; file: string }> {
  const found = /^\d{1,9}$/.test(key)
    ? await control.db.artifact.findFirst({ where: { runId, id: Number(key) } })
    : knownDocuments(await loadRun(control, runId)).find(
        ({ name, hash }) => name === key || hash === key,
      );
  if (!found) throw new Refusal(say('There is no such file.', '文件不存在。'), 'notFound');
  return { name: found.name, file: control.blobs.fileOf(found.hash) };
}
