import { childPath } from '../../model/run/step-path';
import { fill } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { digestValue } from '../digest';
import { type StepState, isSettled } from '../step-state';
import {
  type Evaluation,
  type Item,
  type List,
  type StepInstance,
  dependenciesOf,
  lookUpAt,
} from './evaluation';
import { claimExclusivePaths, exclusivePathsOf } from './exclusive';
import { itemsOf } from './item-list';
import { type Question, type WalkedItem, recallOrWalk, surroundingsOf } from './recall';
import { evaluateInstance, summarize } from './steps';

export function evaluateList(
  evaluation: Evaluation,
  instance: StepInstance,
  { revising, version }: { revising: boolean; version: string },
): StepState {
  const { path, step } = instance;
  const blocked = (reason: Message): StepState => ({
    path,
    step,
    status: 'blocked',
    wait: { kind: 'blocked', reason },
  });
  const inForce = evaluation.draft.node(path).list;
  const offered = revising ? inForce : (fill(step.for_each, lookUpAt(evaluation, instance)) ?? []);
  if (!Array.isArray(offered)) {
    return blocked(
      say(`for_each of ${step.id} is not a list.`, `${step.id} 的 for_each 不是列表。`),
    );
  }
  const values = inForce && digestValue(inForce) === digestValue(offered) ? inForce : offered;
  const list = itemsOf(values);
  if (list.kind === 'fault') return blocked(list.reason);
  if (values !== inForce) evaluation.draft.update(path, { list: values });

  const items = new Array<Item>(values.length);
  const children = new Array<StepState>(values.length);
  const surroundings = surroundingsOf(evaluation, instance, values);
  const shared: List = {
    items,
    writers: new Map(),
    evaluateItem: (own, question) => evaluateItem(own, instance, question),
  };
  evaluation.lists.set(path, shared);
  let room = Number(fill(step.at_once, lookUpAt(evaluation, instance))) || Infinity;
  for (const listed of list.items) {
    const question = {
      listed,
      site: instance.site.child(listed.segment),
      surroundings,
      isFull: room <= 0,
    };
    const item = recallOrWalk(evaluation, question, shared);
    if (isUnderWay(item.stepState)) room--;
    items[listed.position] = item;
    children[listed.position] = item.stepState;
    claimExclusivePaths(evaluation, item);
  }
  return summarize(instance, children, version, () => children.map(({ outputs }) => outputs));
}

function hasBegun({ draft }: Evaluation, { step }: StepInstance, path: string): boolean {
  const { attempt, result, retryState } = draft.node(
    step.steps?.[0] ? childPath(path, step.steps[0].id) : path,
  );
  return Boolean(attempt ?? result ?? retryState);
}

const isUnderWay = ({ status, wait }: StepState): boolean =>
  status === 'running' || status === 'ready' || wait?.kind === 'retry';

export const isOpen = (item: Item): boolean => !item.stepState || !isSettled(item.stepState);

/** It once had commits that others may build on, and is now on its way back there. */
function isUnderRepair(
  { draft, snapshot }: Evaluation,
  { stepState, codeGeneration }: Item,
): boolean {
  if (!stepState?.children || draft.round(stepState.path) === 1) return false;
  const writer = stepState.children.find(
    ({ step }) => snapshot.definitions.skills[step.skill ?? '']?.effect === 'write',
  );
  const published = stepState.children.find(({ step }) => step.id === writer?.step.upstream);
  return (
    published !== undefined &&
    !isSettled(published) &&
    draft.node(published.path).passedIn === codeGeneration
  );
}

function describeItem(
  evaluation: Evaluation,
  instance: StepInstance,
  { listed, site, isFull }: Question,
): Item {
  const { path } = site;
  const { generation, landed } = evaluation.draft.node(path);
  const dependencies = dependenciesOf(evaluation, { list: instance.path, needs: listed.needs });
  const item: Item = {
    id: listed.id,
    value: listed.value,
    path,
    list: instance.path,
    site,
    priority: listed.priority,
    chain: listed.chain,
    generation:
      landed?.generation ??
      site.digest('generation', [
        generation,
        listed.content,
        ...dependencies.map((each) => each.generation),
      ]),
    codeGeneration:
      landed?.codeGeneration ??
      site.digest('lineage', [
        generation,
        listed.id,
        ...dependencies.map((each) => each.codeGeneration),
      ]),
    needs: listed.needs,
    depth: 0,
    blockedBy: undefined,
    repairOf: undefined,
    held: isFull && !hasBegun(evaluation, instance, path),
    stepState: undefined,
    outlook: undefined,
    exclusivePaths: undefined,
    exclusive: instance.step.exclusive ?? evaluation.snapshot.settings.exclusive,
  };
  const deepest = Math.max(1, evaluation.snapshot.settings.lookahead);
  for (const dependency of dependencies) {
    if (!isOpen(dependency)) continue;
    item.depth = Math.max(item.depth, Math.min(deepest, dependency.depth + 1));
    item.blockedBy ??=
      dependency.stepState?.status === 'blocked' ? dependency.id : dependency.blockedBy;
    item.repairOf ??= isUnderRepair(evaluation, dependency) ? dependency.id : dependency.repairOf;
  }
  return item;
}

function evaluateItem(
  evaluation: Evaluation,
  instance: StepInstance,
  question: Question,
): WalkedItem {
  const item = describeItem(evaluation, instance, question);
  const stepState = (item.stepState = itemState(evaluation, instance, item, question.listed.done));
  stepState.item = { id: item.id, value: item.value, codeGeneration: item.codeGeneration };
  const { generation, codeGeneration, depth, blockedBy, repairOf } = item;
  const progress = isOpen(item) && [
    stepState.status === 'blocked',
    isUnderRepair(evaluation, item),
    depth,
    blockedBy,
    repairOf,
    stepState.children?.map(isSettled),
  ];
  item.outlook = JSON.stringify([generation, codeGeneration, progress]);
  item.exclusivePaths = isOpen(item) ? exclusivePathsOf(item, stepState) : [];
  return item as WalkedItem;
}

function itemState(
  evaluation: Evaluation,
  instance: StepInstance,
  item: Item,
  doneBefore: boolean,
): StepState {
  const { path, site } = item;
  const { group, step, outside, notes } = instance;
  const node = evaluation.draft.node(path);
  if (node.finished) return { path, step, status: 'passed', ...node.finished };
  if (node.skipped || doneBefore) {
    return { path, step, status: node.skipped ? 'skipped' : 'passed', version: item.generation };
  }

  const inputs = site.digest('inputs', [instance.inputs, item.generation, node.notes?.length]);
  const stepState = evaluateInstance(evaluation, {
    group,
    step,
    path,
    site,
    outside,
    inputs,
    notes: node.notes ? [...notes, ...node.notes] : notes,
    item,
  });
  if (stepState.status === 'passed' && evaluation.draft.node(path).landed) {
    evaluation.draft.update(path, {
      finished: {
        version: stepState.version ?? inputs,
        outputs: { ...(stepState.outputs as object) },
      },
    });
  }
  return stepState;
}
