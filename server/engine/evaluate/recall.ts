import { ROOT } from '../../model/run/step-path';
import { referencesIn } from '../../text/expressions/references';
import { digestValue } from '../digest';
import { reachedBudget } from '../policy/budgets';
import type { Standing } from '../step-state';
import {
  type Findings,
  type Item,
  type List,
  type Offer,
  type Place,
  type Walk,
  dependenciesOf,
  listOf,
  lookUpAt,
  noFindings,
  wakeBy,
} from './evaluation';
import type { ListedItem } from './item-list';

export type WalkedItem = Item & { standing: Standing };

/** All that an item's walk depends on, besides its dependencies' outlooks and the nodes at and below it. */
export interface Question extends Pick<Item, 'site'> {
  listed: ListedItem;
  /** Absent within another item, which is recalled as a whole. */
  surroundings: string | undefined;
  /** The list has as many items under way as it allows. */
  isFull: boolean;
}

/** It holds no frame or draft, which would keep that whole tick in memory. */
export interface Recollection extends Pick<Findings, 'asks' | 'offers'> {
  at: number;
  question: Question;
  outlooks: Item['outlook'][];
  item: WalkedItem;
}

/** A digest of what the items of a list read from outside it. The run's spending counts only once it reaches a budget. */
export function surroundingsOf(walk: Walk, place: Place, values: unknown[]): string | undefined {
  if (place.item) return undefined;
  const { draft, snapshot } = walk;
  const { halt, providers } = draft.node(ROOT);
  const { owner } = place.frame;
  const run = [
    halt,
    providers,
    reachedBudget(draft, snapshot.settings.budget, { path: ROOT })?.kind,
    draft.node(owner.path).code,
    owner.lineage,
  ];
  const referred = [...new Set(referencesIn(place.step))].map(lookUpAt(walk, place));
  return place.site.digest('surroundings', [
    place.inputs,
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
export function recallOrWalk(walk: Walk, question: Question, list: List): WalkedItem {
  if (question.surroundings === undefined) return list.walkItem(walk, question);
  const known = question.site.recollection;
  if (!known || known.at > walk.now || !stillHolds(known, question, list)) {
    return walkAndKeep(walk, question, list);
  }
  for (const ask of known.asks) walk.asks.push(ask);
  for (const offer of known.offers) walk.offers.push(offer);
  return known.item;
}

/** A task depends on more than the question does, such as the run's head, so it comes from a fresh walk of the item. */
function offerAgain(question: Question, item: Item, { ready, writer }: Offer): Offer {
  return {
    ready,
    writer,
    task(walk) {
      const afresh = { ...walk, ...noFindings() };
      listOf(walk, item).walkItem(afresh, question);
      return (afresh.offers.find((offer) => offer.ready.path === ready.path) as Offer).task(afresh);
    },
  };
}

function walkAndKeep(walk: Walk, question: Question, list: List): WalkedItem {
  const own = { ...walk, ...noFindings() };
  const item = list.walkItem(own, question);
  const { offers, asks, running, queue, holds, wakeAt, again } = own;
  for (const each of offers) walk.offers.push(each);
  for (const each of asks) walk.asks.push(each);
  for (const each of queue) walk.queue.push(each);
  for (const [id, attempt] of running) walk.running.set(id, attempt);
  for (const [key, hold] of holds) walk.holds.set(key, hold);
  if (wakeAt !== undefined) wakeBy(walk, wakeAt);
  walk.again ||= again;

  const onlyWaits =
    running.size + queue.length + holds.size === 0 &&
    wakeAt === undefined &&
    offers.every(({ writer = item }) => writer === item);
  const outlooks = dependenciesOf(walk, item).map(({ outlook }) => outlook);
  question.site.recollection = onlyWaits
    ? {
        at: walk.now,
        question,
        outlooks,
        item,
        asks,
        offers: offers.map((offer) => offerAgain(question, item, offer)),
      }
    : undefined;
  return item;
}
