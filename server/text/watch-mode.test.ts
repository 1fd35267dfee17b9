import { expect, test } from 'vitest';
import { watcherIn } from './watch-mode';

const scripts = { test: 'npm run unit', unit: 'jest --watchAll', loop: 'npm run loop' };

test.each([
  ['npm test', 'jest --watchAll'],
  ['mocha -w', 'mocha -w'],
  ['npx vitest watch', 'npx vitest watch'],
  ['npm test -- --watchAll=false', undefined],
  ['jest --watchman -w 2', undefined],
  ['npm run loop -w shop', undefined],
  ['vitest', undefined],
])('the watcher in "%s" is %s', (command, watcher) => {
  expect(watcherIn(command, scripts)).toBe(watcher);
});
