import { expect, test } from 'vitest';
import { AttemptLog } from './log';

test('while the server takes nothing, a log keeps its start and its end, and no more', () => {
  const log = new AttemptLog();
  log.note('first');
  const underWay = log.peek();
  for (let count = 0; count < 2000; count++) log.note('x'.repeat(30_000));
  log.note('last');
  underWay.confirm();

  let sent = underWay.lines;
  for (let chunk = log.peek(); chunk.lines; chunk = log.peek()) {
    expect(chunk.offset).toBe(Buffer.byteLength(sent));
    sent += chunk.lines;
    chunk.confirm();
  }
  expect(sent.length).toBeLessThan(25_000_000);
  expect(sent.match(/first|dropped|last/g)).toEqual(['first', 'dropped', 'last']);
});
