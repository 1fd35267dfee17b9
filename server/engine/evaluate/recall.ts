import { ROOT } from '../../model/run/step-path';
import { referencesIn } from '../../text/expressions/references';
import { digestValue } from '../digest';
import { reachedBudget } from '../policy/budgets';
import type { StepState } from '../step-state';
import {
  type Evaluation,
  type Findings,
  type Item,
  type List,
  type ReadyEntry,
  type StepInstance,
  dependenciesOf,
  listOf,
  lookUpAt,
  noFindings,
  wakeBy,
} from './evaluation';
import type { ListedItem } from './item-list';

export type WalkedItem = Item & { stepState: StepState };

/** All that an item's walk depends on, besides its dependencies' outlooks and the nodes at and below it. */
export interface Question extends Pick<Item, 'site'> {
  listed: ListedItem;
  /** Absent within another item, which is recalled as a whole. */
  surroundings: string | undefined;
  /** The list has as many items under way as it allows. */
  isFull: boolean;
}

/** It holds no frame or draft, which would keep that whole tick in memory. */
export interface Recollection extends Pick<Findings, 'asks' | 'readyEntries'> {
  at: number;
  question: Question;
  outlooks: Item['outlook'][];
  item: WalkedItem;
}

/** A digest of what the items of a list read from outside it. The run's spending counts only once it reaches a budget. */
export function surroundingsOf(
  evaluation: Evaluation,
  instance: StepInstance,
  values: unknown[],
): string | undefined {
  if (instance.item) return undefined;
  const { draft, snapshot } = evaluation;
  const { halt, providers } = draft.node(ROOT);
  const { owner } = instance.group;
  const run = [
    halt,
    providers,
    reachedBudget(draft, snapshot.settings.budget, { path: ROOT })?.kind,
    draft.node(owner.path).code,
    owner.codeGeneration,
  ];
  const referred = [...new Set(referencesIn(instance.step))].map(lookUpAt(evaluation, instance));
  return instance.site.digest('surroundings', [
    instance.inputs,
    ...[values, snapshot.settings, run, ...referred].map(digestValue),
  ]);
}

function stillHolds(
  { question: asked, outlooks }: Recollection,
  { surroundings, isFull, listed }: Question,
  { items }: List,
): boolean {
  return (
    asked.surroundings === surroundings &&
    asked.isFull === isFull &&
    listed.needs.every((position, index) => items[position]?.outlook === outlooks[index])
  );
}

/** Of thousands of items, a tick changes a few. One that only waits is not walked again while its nodes and its question stay the same. */
export function recallOrWalk(evaluation: Evaluation, question: Question, list: List): WalkedItem {
  if (question.surroundings === undefined) return list.evaluateItem(evaluation, question);
  const known = question.site.recollection;
  if (!known || known.at > evaluation.now || !stillHolds(known, question, list)) {
    return walkAndKeep(evaluation, question, list);
  }
  for (const ask of known.asks) evaluation.asks.push(ask);
  for (const offer of known.readyEntries) evaluation.readyEntries.push(offer);
  return known.item;
}

/** A task depends on more than the question does, such as the run's head, so it comes from a fresh walk of the item. */
function offerAgain(question: Question, item: Item, { ready, writer }: ReadyEntry): ReadyEntry {
  return {
    ready,
    writer,
    task(evaluation) {
      const afresh = { ...evaluation, ...noFindings() };
      listOf(evaluation, item).evaluateItem(afresh, question);
      return (
        afresh.readyEntries.find((offer) => offer.ready.path === ready.path) as ReadyEntry
      ).task(afresh);
    },
  };
}

function walkAndKeep(evaluation: Evaluation, question: Question, list: List): WalkedItem {
  const own = { ...evaluation, ...noFindings() };
  const item = list.evaluateItem(own, question);
  const { readyEntries, asks, running, queue, holds, wakeAt, again } = own;
  for (const each of readyEntries) evaluation.readyEntries.push(each);
  for (const each of asks) evaluation.asks.push(each);
  for (const each of queue) evaluation.queue.push(each);
  for (const [id, attempt] of running) evaluation.running.set(id, attempt);
  for (const [key, hold] of holds) evaluation.holds.set(key, hold);
  if (wakeAt !== undefined) wakeBy(evaluation, wakeAt);
  evaluation.again ||= again;

  const onlyWaits =
    running.size + queue.length + holds.size === 0 &&
    wakeAt === undefined &&
    readyEntries.every(({ writer = item }) => writer === item);
  const outlooks = dependenciesOf(evaluation, item).map(({ outlook }) => outlook);
  question.site.recollection = onlyWaits
    ? {
        at: evaluation.now,
        question,
        outlooks,
        item,
        asks,
        readyEntries: readyEntries.map((offer) => offerAgain(question, item, offer)),
      }
    : undefined;
  return item;
}
