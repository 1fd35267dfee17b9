import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Logs } from './logs';

test('a log is appended in chunks that may be sent twice, and past its cap keeps its head and its tail', () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const logs = new Logs(folder, 1000);
  let offset = 0;
  for (let index = 0; index < 500; index++) {
    const lines = `${JSON.stringify({ at: index, kind: 'output', text: `行 ${index}` })}\n`;
    for (const _ of ['once', 'twice']) logs.write('a', offset, lines);
    offset += Buffer.byteLength(lines);
  }

  const entries = [];
  for (let from = 0, page; (page = logs.read('a', from)).end > from; from = page.end) {
    entries.push(...page.entries);
  }
  const cut = entries.findIndex(({ kind }) => kind === 'harness');
  const lines = (from, count) => Array.from({ length: count }, (_, index) => `行 ${from + index}`);
  const tail = entries.length - cut - 1;
  expect(entries.map(({ text }) => text)).toEqual([
    ...lines(0, cut),
    expect.stringContaining('bytes of this log were dropped'),
    ...lines(500 - tail, tail),
  ]);
  expect(Math.min(cut, tail)).toBeGreaterThan(40);
  expect(fs.readdirSync(path.join(folder, 'a')).length).toBe(5);
});
