import { skillOf } from '../../model/definitions/definitions';
import { childPath, idSegment } from '../../model/run/step-path';
import { fill } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { digest, digestValue } from '../digest';
import { type StepState, isSettled, summarize, versionOf } from '../step-state';
import { limitItemsAtOnce } from './at-once';
import {
  type Evaluation,
  type Item,
  type PathLocks,
  type StepInstance,
  isOpen,
  lookUpAt,
} from './evaluation';
import { exclusivePathsOf, keepExclusivePaths } from './exclusive';
import { type ListedItem, itemsOf } from './item-list';

interface ListOptions {
  /** The step that makes the list is being redone. */
  revising: boolean;
  version: string;
  /** Evaluates the step itself, once for each item. */
  evaluateInstance: (evaluation: Evaluation, instance: StepInstance) => StepState;
}

const itemPath = (list: string, id: string): string => childPath(list, idSegment(id));

export function evaluateList(
  evaluation: Evaluation,
  instance: StepInstance,
  options: ListOptions,
): StepState {
  const { draft, snapshot } = evaluation;
  const { path, step } = instance;
  const blocked = (reason: Message): StepState => ({
    path,
    step,
    status: 'blocked',
    wait: { kind: 'blocked', reason },
  });
  const inForce = draft.list(path).list;
  const values = options.revising
    ? inForce
    : (fill(step.for_each, lookUpAt(evaluation, instance)) ?? []);
  if (!Array.isArray(values)) {
    return blocked(
      say(`for_each of ${step.id} is not a list.`, `${step.id} 的 for_each 不是列表。`),
    );
  }
  const list = itemsOf(values, snapshot.protocol);
  if (list.kind === 'fault') return blocked(list.reason);
  if (digestValue(values) !== digestValue(inForce)) draft.update(path, { list: values });

  const locks: PathLocks = {
    exclusive: step.exclusive ?? snapshot.settings.exclusive,
    holders: new Map(),
  };
  const items = new Map<string, Item>();
  const children = new Array<StepState>(values.length);
  for (const listed of list.items) {
    listed.replay.rewind();
    const dependencies = listed.dependsOn.map((id) => items.get(id) as Item);
    const item = describeItem(evaluation, path, listed, { dependencies, locks });
    const stepState =
      finishedState(evaluation, instance, item, listed) ??
      evaluateItem(evaluation, instance, item, options);
    stepState.item = { id: item.id, value: item.value, codeGeneration: item.codeGeneration };
    item.stepState = stepState;
    if (isOpen(item)) item.exclusivePaths = exclusivePathsOf(item, stepState);
    keepExclusivePaths(evaluation, item);
    items.set(item.id, item);
    children[listed.position] = stepState;
  }
  limitItemsAtOnce(evaluation, instance, [...items.values()]);
  return summarize(instance, children, () => ({
    version: versionOf(options.version, children),
    outputs: children.map(({ outputs }) => outputs),
  }));
}

/** It once had commits that others may build on, and is now on its way back there. */
function isUnderRepair(
  { draft, snapshot }: Evaluation,
  { stepState, codeGeneration }: Item,
): boolean {
  if (!stepState?.children || draft.round(stepState.path) === 1) return false;
  const writer = stepState.children.find(
    ({ step }) => skillOf(snapshot.definitions, step)?.effect === 'write',
  );
  const published = stepState.children.find(({ step }) => step.id === writer?.step.upstream);
  return (
    published !== undefined &&
    !isSettled(published) &&
    draft.leaf(published.path).passedIn === codeGeneration
  );
}

function describeItem(
  evaluation: Evaluation,
  listPath: string,
  listed: ListedItem,
  { dependencies, locks }: Pick<Item, 'dependencies' | 'locks'>,
): Item {
  const { id, value, priority, chain, work, replay } = listed;
  const path = replay.call(itemPath, listPath, id);
  const { generation: restarts, landed } = evaluation.draft.item(path);
  const item: Item = {
    id,
    value,
    path,
    priority,
    chain,
    generation:
      landed?.generation ??
      replay.call(
        digest,
        restarts,
        digestValue(work),
        ...dependencies.map((each) => each.generation),
      ),
    codeGeneration:
      landed?.codeGeneration ??
      replay.call(digest, restarts, id, ...dependencies.map((each) => each.codeGeneration)),
    dependencies,
    replay,
    depth: 0,
    exclusivePaths: [],
    locks,
  };
  const deepest = Math.max(1, evaluation.snapshot.settings.lookahead);
  for (const dependency of dependencies.filter(isOpen)) {
    item.depth = Math.max(item.depth, Math.min(deepest, dependency.depth + 1));
    item.blockedBy ??=
      dependency.stepState?.status === 'blocked' ? dependency.id : dependency.blockedBy;
    item.repairOf ??= isUnderRepair(evaluation, dependency) ? dependency.id : dependency.repairOf;
  }
  return item;
}

/** For an item whose steps need not be looked at. */
function finishedState(
  { draft }: Evaluation,
  { step }: StepInstance,
  { path, generation }: Item,
  { done }: ListedItem,
): StepState | undefined {
  const { finished, skipped } = draft.item(path);
  if (finished) return { path, step, status: 'passed', ...finished };
  if (!skipped && !done) return undefined;
  return { path, step, status: skipped ? 'skipped' : 'passed', version: generation };
}

function evaluateItem(
  evaluation: Evaluation,
  list: StepInstance,
  item: Item,
  { evaluateInstance }: ListOptions,
): StepState {
  const { draft } = evaluation;
  const { path } = item;
  const ownNotes = draft.item(path).notes;
  const inputs = item.replay.call(digest, list.inputs, item.generation, ownNotes?.length);
  const notes = ownNotes ? [...list.notes, ...ownNotes] : list.notes;
  const stepState = evaluateInstance(evaluation, { ...list, path, inputs, notes, item });
  if (stepState.status === 'passed' && draft.item(path).landed) {
    draft.update(path, {
      finished: {
        version: stepState.version ?? inputs,
        outputs: { ...(stepState.outputs as object) },
      },
    });
  }
  return stepState;
}
