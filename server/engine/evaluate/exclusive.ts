import type { Wait } from '../../model/run/wait';
import { namedFiles } from '../../stories/scope';
import { matcherOf, tidyPattern } from '../../text/file-patterns';
import type { StepState } from '../step-state';
import { type Evaluation, type Item, listOf } from './evaluation';

const matchers = new Map<string, ReturnType<typeof matcherOf>>();

function matches(glob: string, file: string): boolean {
  const matcher = matchers.get(glob) ?? matcherOf([glob]);
  matchers.set(glob, matcher);
  return matcher(file);
}

/** Each is a file, a folder or a glob. */
const covers = (wide: string, narrow: string): boolean =>
  `${narrow}/`.startsWith(`${wide}/`) || (wide.includes('*') && matches(wide, narrow));

function exclusiveAmong(named: unknown[], exclusive: Item['exclusive']): string[] {
  const files = named.map((file) => tidyPattern(String(file)));
  // A folder or a glob such as `db/**` takes in `db/migrations/**` without naming a file in it.
  return exclusive === true
    ? files
    : exclusive.filter((glob) => files.some((file) => matches(glob, file) || covers(file, glob)));
}

export function exclusivePathsOf(
  { exclusive, value }: Item,
  { children = [] }: StepState,
): string[] {
  const outputs = children.map((child) => child.outputs);
  return exclusiveAmong(namedFiles(value, outputs) ?? [], exclusive);
}

const hasCommits = ({ draft }: Evaluation, item: Item): boolean =>
  draft.node(item.path).code?.codeGeneration === item.codeGeneration;

function isWriting(evaluation: Evaluation, { path }: StepState): boolean {
  const { attempt, interrupted } = evaluation.draft.node(path);
  return attempt?.effect === 'moves' || interrupted !== undefined;
}

/** An item holds its paths from its first write until it lands. A blocked one lets go. */
export function claimExclusivePaths(evaluation: Evaluation, item: Item): void {
  const { stepState, exclusivePaths = [] } = item;
  if (
    exclusivePaths.length === 0 ||
    !stepState ||
    stepState.status === 'blocked' ||
    item.blockedBy
  ) {
    return;
  }
  if (
    !hasCommits(evaluation, item) &&
    !stepState.children?.some((child) => isWriting(evaluation, child))
  ) {
    return;
  }
  const { writers } = listOf(evaluation, item);
  for (const path of exclusivePaths) if (!writers.has(path)) writers.set(path, item.id);
}

/** Takes the item's turn at its exclusive paths, or says whose turn it is. Call it once every item is walked. */
export function takeExclusivePaths(evaluation: Evaluation, item: Item): Wait | undefined {
  const { exclusivePaths: paths = [] } = item;
  if (paths.length === 0 || hasCommits(evaluation, item)) return undefined;
  const { writers } = listOf(evaluation, item);
  for (const path of paths) {
    const overlaps = (held: string): boolean =>
      held === path || (item.exclusive === true && (covers(held, path) || covers(path, held)));
    for (const [held, writer] of writers) {
      if (writer !== item.id && overlaps(held)) return { kind: 'exclusive', item: writer, path };
    }
  }
  for (const path of paths) writers.set(path, item.id);
  return undefined;
}
