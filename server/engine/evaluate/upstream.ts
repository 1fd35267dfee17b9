import type { Skill } from '../../model/definitions/skill';
import type { Code } from '../../model/run/outcome';
import type { Wait } from '../../model/run/wait';
import { type StepState, isSettled } from '../step-state';
import {
  type Evaluation,
  type Item,
  type QueueEntry,
  type StepInstance,
  isOpen,
} from './evaluation';

const openDependenciesOf = (item: Item | undefined): Item[] =>
  item?.dependencies.filter(isOpen) ?? [];

const stepOf = (item: Item, id: string | undefined): StepState | undefined =>
  item.stepState?.children?.find(({ step }) => step.id === id);

/** A step of a nested group follows the `upstream` of the step that it is part of. */
function upstreamOf({ group, step, item }: StepInstance): string | undefined {
  let outermost = step;
  for (
    let scope = group;
    scope.parent && scope.item === item && scope.path !== item?.path;
    scope = scope.parent
  ) {
    const { path, parent } = scope;
    outermost = parent.steps.find(({ id }) => path.endsWith(`/${id}`)) ?? outermost;
  }
  return step.upstream ?? outermost.upstream;
}

/** An item's place in the merge queue, if landing is all that it has left to do. */
const lastLandingOf = ({ queue }: Evaluation, item: Item): QueueEntry | undefined =>
  queue.find(
    ({ instance: { group, step } }) => group.path === item.path && group.steps.at(-1) === step,
  );

/** The landings that an item's own must come after. */
export const queuedDependenciesOf = (evaluation: Evaluation, item?: Item): QueueEntry[] =>
  openDependenciesOf(item).flatMap((dependency) => lastLandingOf(evaluation, dependency) ?? []);

/** What the step needs from the items that its own depends on, and does not have yet. */
export function waitForUpstream(
  evaluation: Evaluation,
  instance: StepInstance,
  skill: Skill,
  untilLanded: boolean,
): Wait | undefined {
  const { item } = instance;
  if (!item || item.depth === 0) return undefined;
  if (item.blockedBy) return { kind: 'blockedDependency', item: item.blockedBy };

  const { lookahead } = evaluation.snapshot.settings;
  const needsLandedWork = untilLanded || lookahead === 0 || skill.effect === 'land';
  const needed = needsLandedWork ? undefined : upstreamOf(instance);
  const open = openDependenciesOf(item);
  // A landing may queue behind those that it needs, so that a chain lands as one batch.
  const mayQueue = skill.effect === 'land' && !untilLanded;
  const behind = open.find((dependency) => {
    if (mayQueue && lastLandingOf(evaluation, dependency)) return false;
    const step = stepOf(dependency, needed);
    return !step || !isSettled(step);
  });
  if (behind) {
    const title = stepOf(behind, needed)?.step.title;
    return { kind: 'upstream', item: behind.id, step: needed, title };
  }
  if (item.repairOf && !skill.builtin) return { kind: 'repair', item: item.repairOf };
  const deepest = open.find(({ depth }) => depth >= lookahead);
  return skill.effect === 'write' && deepest ? { kind: 'lookahead', item: deepest.id } : undefined;
}

/**
 * The commits with which an item got past a step. One that was skipped, or is a group, has no
 * verdict to name them.
 */
function codePast({ draft }: Evaluation, item: Item, step: StepState): Code | undefined {
  const verdict = step.status === 'passed' ? draft.leaf(step.path).result?.verdict : undefined;
  if (verdict?.kind === 'passed' && verdict.code) return verdict.code;
  const { code } = draft.item(item.path);
  return code?.codeGeneration === item.codeGeneration ? code : undefined;
}

/** The commits with which every unlanded ancestor got past the step's `upstream`. */
export function upstreamCommits(evaluation: Evaluation, instance: StepInstance): string[] {
  const needed = upstreamOf(instance);
  const ancestors = new Set(openDependenciesOf(instance.group.owner.item));
  const commits: string[] = [];
  for (const ancestor of ancestors) {
    for (const further of openDependenciesOf(ancestor)) ancestors.add(further);
    const step = stepOf(ancestor, needed);
    const code = step && isSettled(step) ? codePast(evaluation, ancestor, step) : undefined;
    if (code && code.head !== code.base) commits.push(code.head);
  }
  return commits;
}

export const isSkipped = ({ stepState }: Item): boolean => stepState?.status === 'skipped';

const FURTHER_ANCESTORS = 12;

/**
 * An item's dependencies, and the nearest of theirs whose code has not landed and so cannot be read
 * yet.
 */
export function builtOn(item: Item): Item[] {
  const most = item.dependencies.length + FURTHER_ANCESTORS;
  const found = new Set(item.dependencies.filter((each) => !isSkipped(each)));
  for (const ancestor of found) {
    for (const further of openDependenciesOf(ancestor)) if (found.size < most) found.add(further);
  }
  return [...found];
}
