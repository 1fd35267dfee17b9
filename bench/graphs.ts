import { hash } from 'node:crypto';
import fs from 'node:fs';
import { story } from '../e2e/support/scripted-agent';

/** Numbers from 0 to 1, the same for the same words. */
export function chance(...words) {
  return parseInt(hash('sha1', words.join()).slice(0, 8), 16) / 2 ** 32;
}

export const NINE = [[], [1], [2], [2], [3, 4], [1], [2, 6], [5, 7], [1, 2, 3, 4, 5, 6, 7, 8]].map(
  (needs, index) =>
    story(
      `S${index + 1}`,
      needs.map((need) => `S${need}`),
    ),
);

export const independent = (count) =>
  Array.from({ length: count }, (_, index) => story(`S${index}`));

/** Each story depends on up to three of the `reach` before it. */
export function generated(count, seed, reach = 6) {
  return Array.from({ length: count }, (_, index) => {
    const needs = [1, 2, 3]
      .map((pick) => index - 1 - Math.floor(chance(seed, index, pick) * reach))
      .filter((need, pick) => need >= 0 && chance(seed, index, pick, 'kept') < 0.6);
    return story(
      `S${index}`,
      [...new Set(needs)].map((need) => `S${need}`),
    );
  });
}

/** A file of `[{name, nodes: [{id, deps}]}]`, or else twenty generated graphs. */
export function loadGraphs(file) {
  if (!file) {
    return Array.from({ length: 20 }, (_, seed) => ({
      name: `generated-${seed}`,
      stories: generated(10 + seed, seed),
    }));
  }
  return JSON.parse(fs.readFileSync(file, 'utf8')).map(({ name, nodes }) => ({
    name,
    stories: nodes.map(({ id, deps }) =>
      story(
        `S${id}`,
        deps.map((need) => `S${need}`),
      ),
    ),
  }));
}
