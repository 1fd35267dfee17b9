// A story with two criteria on Node's test runner, and roles that play it well or badly.
import { story } from './scripted-agent';

export const CART = story('cart', [], {
  criteria: ['total adds the prices.', 'total takes a percentage off.'],
});
export const ACCEPTANCE = 'test/cart.acceptance.test.js';

export const WHOLE =
  'exports.total = (prices, off = 0) => (prices.reduce((a, b) => a + b, 0) * (100 - off)) / 100;\n';
export const HALF = 'exports.total = (prices) => prices.reduce((a, b) => a + b, 0);\n';

const CODERS_TESTS = { sums: 'assert.equal(cart.total([1, 2]), 3)' };
export const VALIDATORS_TESTS = {
  adds: 'assert.equal(cart.total([5, 8, 4]), 17)',
  discounts: 'assert.equal(cart.total([60, 20], 25), 60)',
};

export const testFile = (bodies) =>
  [
    "const test = require('node:test');",
    "const assert = require('node:assert');",
    "const cart = require('../src/cart.js');",
    ...Object.entries(bodies).map(([name, body]) => `test('${name}', async () => { ${body}; });`),
    '',
  ].join('\n');

export const codes =
  (source, bodies = CODERS_TESTS) =>
  (call) => {
    const result = call.honest();
    call.write('src/cart.js', source);
    call.write('test/cart.test.js', testFile(bodies));
    return result;
  };

/** Passes the story without running anything, and hands in a test for each criterion. */
export const validates =
  (bodies = VALIDATORS_TESTS) =>
  ({ honest, output }) => {
    output(`tests/${ACCEPTANCE}`, testFile(bodies));
    const names = Object.keys(VALIDATORS_TESTS);
    const result = honest();
    const criteria = result.criteria.map((criterion, index) => ({
      ...criterion,
      test: { file: ACCEPTANCE, name: names[index] },
    }));
    return { ...result, criteria };
  };
