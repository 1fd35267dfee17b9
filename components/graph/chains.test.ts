import { expect, test } from 'vitest';
import { chainOf, criticalPath, directDependencies } from './chains';

const nodes = Object.entries({ A: '', B: 'A', C: 'A', D: 'C', E: '', Z: 'ABCDE' }).map(
  ([id, needs]) => ({ id, dependsOn: [...needs] }),
);

test('the critical path is the longest chain', () =>
  expect(criticalPath(nodes)).toEqual(['A', 'C', 'D', 'Z']));

test("a story's chain leaves out its siblings", () =>
  expect([...chainOf(nodes, 'C')].sort()).toEqual(['A', 'C', 'D', 'Z']));

test('an implied dependency is not drawn', () =>
  expect(directDependencies(nodes).at(-1)).toEqual({ id: 'Z', dependsOn: ['B', 'D', 'E'] }));
