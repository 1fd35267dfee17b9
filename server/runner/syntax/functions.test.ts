import { expect, test } from 'vitest';
import { declaredTests } from './declared-tests';
import { withInsertions } from './early-return';
import { functionsIn } from './functions';

async function emptyAll(file, source) {
  const functions = await functionsIn(file, source);
  return withInsertions(
    source,
    functions.flatMap(({ earlyReturn }) => earlyReturn ?? []),
  );
}

test.each([
  [
    'a.js',
    'const é = "😀"; const f = (a) => a + 1;',
    'const é = "😀"; const f = (a) => Boolean(1) ? undefined : a + 1;',
  ],
  [
    'a.js',
    'function f() {return xs.map((x) => x);}',
    'function f() { if (Boolean(1)) return undefined; return xs.map((x) => x);}',
  ],
  [
    'a.ts',
    'class A { constructor() {go();} set x(v) {go();} }',
    'class A { constructor() {go();} set x(v) { if (Boolean(1)) return; go();} }',
  ],
  [
    'a.tsx',
    'export default () => <p />;',
    'export default () => Boolean(1) ? undefined as never : <p />;',
  ],
  [
    'a.py',
    'def f():\n    """Doc."""\n    if a:\n        b()\n',
    'def f():\n    """Doc."""\n    return\n    if a:\n        b()\n',
  ],
  ['a.py', 'def f(): return 1\ndef g(): pass\n', 'def f(): return; return 1\ndef g(): pass\n'],
  [
    'a.go',
    'package a\nfunc F() (int, error) {return 1, nil}',
    'package a\nfunc F() (int, error) { if true { return *new(int), *new(error) }; return 1, nil}',
  ],
  [
    'a.go',
    'package a\nfunc F() (n int) {return 1}',
    'package a\nfunc F() (n int) { if true { return  }; return 1}',
  ],
  [
    'a.rs',
    'fn f() -> Result<u8, E> {g()}',
    'fn f() -> Result<u8, E> { if true { return Ok(Default::default()); } g()}',
  ],
  ['a.rs', 'fn f() -> Own {g()}', 'fn f() -> Own { if true { unimplemented!(); } g()}'],
  [
    'A.java',
    'class A { A() {go();} boolean f() {return g();} }',
    'class A { A() {go();} boolean f() { if (true) return false; return g();} }',
  ],
])('%s: %s', async (file, source, expected) => {
  expect(await emptyAll(file, source)).toBe(expected);
});

test.each([
  ['a.rs', 'const fn f() -> u8 {1}\n#[cfg(test)]\nmod tests { fn helper() {go()} }'],
  ['a.js', 'if (import.meta.vitest) { it("a", () => {go()}) }'],
  ['a.css', 'a { color: red }'],
])('nothing is emptied in %s: %s', async (file, source) => {
  expect(await emptyAll(file, source)).toBe(source);
});

test('a function is not changed by a change to a named one inside it', async () => {
  const [before, after] = await Promise.all(
    [1, 2].map((n) => functionsIn('a.js', `function outer() { const inner = () => ${n}; }`)),
  );
  expect(after.filter(({ ownText }, index) => ownText !== before[index].ownText)).toMatchObject([
    { name: 'inner' },
  ]);
});

test('only tests that are declared whatever happens are expected to run', async () => {
  const source = `test('a', () => {}); // test('b', () => {});
    if (windows) test('c', () => {});
    describe('group', () => { it('d', async () => {}); it(\`e \${n}\`, () => {}); });
    describe.skip('later', () => { it('f', () => {}); });`;
  expect(await declaredTests('a.test.js', source)).toEqual(['a', 'd']);
});
