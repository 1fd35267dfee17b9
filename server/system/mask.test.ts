import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Mask } from './mask';
import { seal, unseal } from './sealing';

const VALUE = 'abab-"sécret"/ab+ab';
const mask = new Mask([
  { name: 'A', value: VALUE },
  { name: 'B', value: `${VALUE}-longer` },
]);

test('however a stream is cut, it is masked as the whole text would be', async () => {
  const texts = fc
    .array(fc.constantFrom(VALUE, `${VALUE}-longer`, 'ab', '-', '\n', VALUE.slice(0, 9)))
    .map((parts) => parts.join(''));
  await fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 30 }), (text, size) => {
      let shown = '';
      const stream = mask.stream((piece) => (shown += piece));
      for (let at = 0; at < text.length; at += size) stream.write(text.slice(at, at + size));
      stream.end();
      expect(shown).toBe(mask.text(text));
      expect(shown).not.toContain(VALUE);
    }),
  );
});

test('a stream holds back only what could become a secret', () => {
  const shown = [];
  mask.stream((piece) => shown.push(piece)).write('Installing… abab-');
  expect(shown).toEqual(['Installing… ']);
});

test.each([
  JSON.stringify({ key: VALUE }),
  `?key=${encodeURIComponent(VALUE)}`,
  ...['', 'a', 'me'].map((user) => Buffer.from(`${user}:${VALUE}\n`).toString('base64')),
])('it is found in %s', (text) => {
  expect(mask.text(text)).toContain('***');
});

test('a key of many lines is masked line by line, and a file keeps its other bytes', () => {
  const key = new Mask([
    { name: 'KEY', value: '-----BEGIN KEY-----\nTWFkZSB1cCBmb3IgYSB0ZXN0\n-----END KEY-----\n' },
  ]);
  expect(key.text('> -----BEGIN KEY-----\r\n> TWFkZSB1cCBmb3IgYSB0ZXN0\r\n')).toBe(
    '> -----BEGIN KEY-----\r\n> ***\r\n',
  );
  const around = (text) => Buffer.concat([Buffer.of(0xff, 0), Buffer.from(text), Buffer.of(0x80)]);
  expect(mask.bytes(around(VALUE))).toEqual(around('***'));
});

test('a sealed value opens only with its key, in its place', () => {
  const sealed = seal('key', 'here', VALUE);
  expect([
    unseal('key', 'here', sealed),
    unseal('other', 'here', sealed),
    unseal('key', 'there', sealed),
  ]).toEqual([VALUE, undefined, undefined]);
});
