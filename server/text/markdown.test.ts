import { expect, test } from 'vitest';
import { withoutMarkup } from './markdown';

test.each([
  ['It takes **under a minute**, in `cart.js`.', 'It takes under a minute, in cart.js.'],
  ['## Which?\n**`a` or b**', 'Which?\na or b'],
  ['必须**立即**生效', '必须立即生效'],
  ['It changed src/** and **/docs/**.', 'It changed src/** and **/docs/**.'],
  ['`a**b**c` and 2 ** 3 ** 4', 'a**b**c and 2 ** 3 ** 4'],
])('%j reads as %j', (markdown, words) => {
  expect(withoutMarkup(markdown)).toBe(words);
});
