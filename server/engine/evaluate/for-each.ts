import { childPath } from '../../model/run/step-path';
import { fill } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { digestValue } from '../digest';
import { type Standing, isSettled } from '../step-state';
import {
  type Item,
  type List,
  type Place,
  type Walk,
  dependenciesOf,
  lookUpAt,
} from './evaluation';
import { claimExclusivePaths, exclusivePathsOf } from './exclusive';
import { itemsOf } from './item-list';
import { type Question, type WalkedItem, recallOrWalk, surroundingsOf } from './recall';
import { summarize, walkInstance } from './steps';

export function walkList(
  walk: Walk,
  place: Place,
  { revising, version }: { revising: boolean; version: string },
): Standing {
  const { path, step } = place;
  const blocked = (reason: Message): Standing => ({
    path,
    step,
    status: 'blocked',
    wait: { kind: 'blocked', reason },
  });
  const inForce = walk.draft.node(path).list;
  const offered = revising ? inForce : (fill(step.for_each, lookUpAt(walk, place)) ?? []);
  if (!Array.isArray(offered)) {
    return blocked(
      say(`for_each of ${step.id} is not a list.`, `${step.id} 的 for_each 不是列表。`),
    );
  }
  const values = inForce && digestValue(inForce) === digestValue(offered) ? inForce : offered;
  const list = itemsOf(values);
  if (list.kind === 'fault') return blocked(list.reason);
  if (values !== inForce) walk.draft.update(path, { list: values });

  const items = new Array<Item>(values.length);
  const children = new Array<Standing>(values.length);
  const surroundings = surroundingsOf(walk, place, values);
  const shared: List = {
    items,
    writers: new Map(),
    walkItem: (own, question) => walkItem(own, place, question),
  };
  walk.lists.set(path, shared);
  let room = Number(fill(step.at_once, lookUpAt(walk, place))) || Infinity;
  for (const listed of list.items) {
    const question = {
      listed,
      site: place.site.child(listed.segment),
      surroundings,
      isFull: room <= 0,
    };
    const item = recallOrWalk(walk, question, shared);
    if (isUnderWay(item.standing)) room--;
    items[listed.position] = item;
    children[listed.position] = item.standing;
    claimExclusivePaths(walk, item);
  }
  return summarize(place, children, version, () => children.map(({ outputs }) => outputs));
}

function hasBegun({ draft }: Walk, { step }: Place, path: string): boolean {
  const { attempt, result, setback } = draft.node(
    step.steps?.[0] ? childPath(path, step.steps[0].id) : path,
  );
  return Boolean(attempt ?? result ?? setback);
}

const isUnderWay = ({ status, wait }: Standing): boolean =>
  status === 'running' || status === 'ready' || wait?.kind === 'retry';

export const isOpen = (item: Item): boolean => !item.standing || !isSettled(item.standing);

/** It once had commits that others may build on, and is now on its way back there. */
function isUnderRepair({ draft, snapshot }: Walk, { standing, lineage }: Item): boolean {
  if (!standing?.children || draft.round(standing.path) === 1) return false;
  const writer = standing.children.find(
    ({ step }) => snapshot.definitions.skills[step.skill ?? '']?.effect === 'write',
  );
  const published = standing.children.find(({ step }) => step.id === writer?.step.upstream);
  return (
    published !== undefined &&
    !isSettled(published) &&
    draft.node(published.path).passedIn === lineage
  );
}

function placeItem(walk: Walk, place: Place, { listed, site, isFull }: Question): Item {
  const { path } = site;
  const { generation, landed } = walk.draft.node(path);
  const dependencies = dependenciesOf(walk, { list: place.path, needs: listed.needs });
  const item: Item = {
    id: listed.id,
    value: listed.value,
    path,
    list: place.path,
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
    lineage:
      landed?.lineage ??
      site.digest('lineage', [generation, listed.id, ...dependencies.map((each) => each.lineage)]),
    needs: listed.needs,
    depth: 0,
    blockedBy: undefined,
    repairOf: undefined,
    held: isFull && !hasBegun(walk, place, path),
    standing: undefined,
    outlook: undefined,
    exclusivePaths: undefined,
    exclusive: place.step.exclusive ?? walk.snapshot.settings.exclusive,
  };
  const deepest = Math.max(1, walk.snapshot.settings.lookahead);
  for (const dependency of dependencies) {
    if (!isOpen(dependency)) continue;
    item.depth = Math.max(item.depth, Math.min(deepest, dependency.depth + 1));
    item.blockedBy ??=
      dependency.standing?.status === 'blocked' ? dependency.id : dependency.blockedBy;
    item.repairOf ??= isUnderRepair(walk, dependency) ? dependency.id : dependency.repairOf;
  }
  return item;
}

function walkItem(walk: Walk, place: Place, question: Question): WalkedItem {
  const item = placeItem(walk, place, question);
  const standing = (item.standing = standingOf(walk, place, item, question.listed.done));
  standing.item = { id: item.id, value: item.value, lineage: item.lineage };
  const { generation, lineage, depth, blockedBy, repairOf } = item;
  const progress = isOpen(item) && [
    standing.status === 'blocked',
    isUnderRepair(walk, item),
    depth,
    blockedBy,
    repairOf,
    standing.children?.map(isSettled),
  ];
  item.outlook = JSON.stringify([generation, lineage, progress]);
  item.exclusivePaths = isOpen(item) ? exclusivePathsOf(item, standing) : [];
  return item as WalkedItem;
}

function standingOf(walk: Walk, place: Place, item: Item, doneBefore: boolean): Standing {
  const { path, site } = item;
  const { frame, step, outside, notes } = place;
  const node = walk.draft.node(path);
  if (node.finished) return { path, step, status: 'passed', ...node.finished };
  if (node.skipped || doneBefore) {
    return { path, step, status: node.skipped ? 'skipped' : 'passed', version: item.generation };
  }

  const inputs = site.digest('inputs', [place.inputs, item.generation, node.notes?.length]);
  const standing = walkInstance(walk, {
    frame,
    step,
    path,
    site,
    outside,
    inputs,
    notes: node.notes ? [...notes, ...node.notes] : notes,
    item,
  });
  if (standing.status === 'passed' && walk.draft.node(path).landed) {
    walk.draft.update(path, {
      finished: {
        version: standing.version ?? inputs,
        outputs: { ...(standing.outputs as object) },
      },
    });
  }
  return standing;
}
