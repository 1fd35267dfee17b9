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

/** Of 26 public task lists: stories, longest chain, stories that need none, and dependencies. */
const SHAPES = [
  [10, 8, 1, 11],
  [10, 9, 1, 13],
  [10, 7, 1, 12],
  [10, 7, 1, 14],
  [10, 4, 1, 14],
  [10, 6, 1, 20],
  [11, 8, 1, 14],
  [11, 7, 2, 12],
  [12, 6, 1, 17],
  [12, 7, 3, 17],
  [13, 7, 1, 16],
  [14, 4, 6, 14],
  [14, 6, 1, 15],
  [16, 7, 2, 18],
  [18, 10, 2, 32],
  [18, 9, 7, 30],
  [20, 14, 1, 20],
  [21, 9, 2, 46],
  [25, 8, 1, 49],
  [26, 9, 6, 38],
  [27, 9, 1, 133],
  [28, 18, 1, 59],
  [31, 5, 15, 16],
  [34, 11, 4, 96],
  [38, 9, 4, 66],
  [62, 9, 2, 115],
];

/** With one graph of each shape, the median would depend much on the draw. */
const DRAWS = 4;

/** A random graph of such a shape. A story needs one of the layer before its own, and maybe more. */
function shaped([count, depth, roots, dependencies], seed) {
  const below = (limit, ...draw) => Math.floor(limit * chance(seed, ...draw));
  const layerOf = (place) => (place < depth - 1 ? place : below(depth - 1, 'layer', place));
  const layers = Array.from({ length: count }, (_, index) =>
    index < roots ? 0 : 1 + layerOf(index - roots),
  ).sort((a, b) => a - b);
  const startOf = (layer) => layers.indexOf(layer);
  const needs = layers.map((layer, index) => {
    const from = startOf(layer - 1);
    return new Set(layer === 0 ? [] : [from + below(startOf(layer) - from, 'parent', index)]);
  });
  for (let more = 0; more < dependencies - (count - roots); more += 1) {
    const index = roots + below(count - roots, 'child', more);
    needs[index].add(below(startOf(layers[index]), 'other', more));
  }
  const idOf = (index) => `S${index}`;
  return needs.map((each, index) => story(idOf(index), [...each].map(idOf)));
}

/** A file of `[{name, nodes: [{id, deps}]}]`, or else generated graphs of the same shapes. */
export function loadGraphs(file) {
  if (!file) {
    const shapes = SHAPES.flatMap((shape) => Array(DRAWS).fill(shape));
    return shapes.map((shape, seed) => ({
      name: `generated-${seed}`,
      stories: shaped(shape, seed),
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
