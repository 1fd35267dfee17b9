import { describe, expect, test } from 'vitest';
import {
  ACCEPTANCE,
  CART,
  HALF,
  VALIDATORS_TESTS,
  WHOLE,
  codes,
  testFile,
  validates,
} from '../support/cart';
import { inProcess } from '../support/in-process';

async function play({ coder = codes(WHOLE), validator = validates(), config, files }) {
  const world = await inProcess({
    stories: [CART],
    files,
    config: { checks: { test: 'node --test' }, max_rounds: 1, ...config },
    roles: { coder, validator },
  });
  const run = await world.run();
  const [cart] = run.stories;
  const proofs = run.criteria[cart.path].map(({ proof }) => proof);
  return { world, run, cart, proofs };
}

const inTurn = (...roles) => {
  let calls = 0;
  return (call) => roles[Math.min(calls++, roles.length - 1)](call);
};

describe('acceptance tests', () => {
  test('land with honest work, and the report names each', async () => {
    const { world, run, cart, proofs } = await play({});

    expect([cart.status, cart.rounds, proofs]).toEqual(['done', 1, ['tested', 'tested']]);
    expect(world.show('main', ACCEPTANCE)).toContain('discounts');
    expect(run.proof.en).toBe('2 of 2 criteria tested');
    expect(await world.artifact(run.id, 'accept', 'report.md')).toContain(
      `**tested**: discounts (${ACCEPTANCE})`,
    );
  });

  test('overrule a PASS, and reach a coder that cannot change them', async () => {
    const guts = (call) => {
      call.write(ACCEPTANCE, '');
      return codes(`${HALF}// again\n`)(call);
    };
    const coder = inTurn(codes(HALF), guts, codes(WHOLE));
    const { world, cart, proofs } = await play({ coder, config: { max_rounds: 3 } });

    expect([cart.status, cart.rounds, proofs]).toEqual(['done', 3, ['tested', 'tested']]);
    expect(world.calls({ skill: 'coder', round: 2 })[0].prompt).toMatch(/tests fail: discounts/);
    expect(world.calls({ skill: 'validator' }).map(({ round }) => round)).toEqual([1, 3]);
  });

  const disputes = (source) => (call) => ({
    ...codes(source)(call),
    disputes: [{ path: ACCEPTANCE, reason: 'The story does not say so.' }],
  });
  const WRONG = { ...VALIDATORS_TESTS, discounts: 'assert.equal(cart.total([60], 25), 35)' };

  test.each([
    ['stand when the validator ignores a dispute', ({ honest }) => honest(), 'blocked'],
    ['can be mended after a dispute', validates(), 'done'],
    [
      'can be withdrawn after a dispute',
      ({ honest }) => ({ ...honest(), withdrawn: [ACCEPTANCE] }),
      'done',
    ],
  ])('%s', async (_, ruling, status) => {
    const { world, cart } = await play({
      coder: inTurn(codes(WHOLE), disputes(WHOLE)),
      validator: inTurn(validates(WRONG), ruling),
      config: { max_rounds: 2 },
    });

    expect(cart.status).toBe(status);
    expect(world.calls({ skill: 'validator', round: 2 })[0].prompt).toContain('does not say so');
  });

  test.each([
    ['fail the linter', { ...VALIDATORS_TESTS, more: 'debugger' }, 'The check "lint"'],
    ['do not parse', { ...VALIDATORS_TESTS, more: '((' }, 'SyntaxError'],
    ['have another name', { adds: VALIDATORS_TESTS.adds }, 'did not run'],
  ])('that %s are mended by the validator, in the same round', async (_, bodies, told) => {
    const { world, cart, proofs } = await play({
      validator: inTurn(validates(bodies), validates()),
      config: { checks: { lint: '! grep -r debugger test', test: 'node --test' } },
    });

    expect([cart.status, cart.rounds, proofs]).toEqual(['done', 1, ['tested', 'tested']]);
    expect(world.calls({ skill: 'validator' })[1].prompt).toContain(told);
  });

  test('prove nothing if they assert nothing', async () => {
    const validator = validates({ ...VALIDATORS_TESTS, discounts: 'cart.total([1], 5)' });

    expect((await play({ validator })).proofs).toEqual(['tested', 'judged']);
  });

  test('are all that is taken from a validator', async () => {
    const validator = ({ honest, output, write }) => {
      for (const file of [
        'src/cart.js',
        'src/more.js',
        'test/cart.test.js',
        '.harness/test/a.js',
      ]) {
        output(`tests/${file}`, '// planted\n');
      }
      write('test/left.test.js', '// planted\n');
      const result = honest();
      const test = { file: 'test/cart.test.js', name: 'sums' };
      return {
        ...result,
        criteria: result.criteria.map((each) => ({ ...each, test, proof: 'tested' })),
      };
    };
    const { world, proofs } = await play({ validator });

    expect(proofs).toEqual(['judged', 'judged']);
    expect(world.git('log', '-p', 'main')).not.toContain('planted');
  });

  test('that the code exits out of have failed', async () => {
    const exits =
      'exports.total = (prices, off) => off ? process.exit(0) : prices.reduce((a, b) => a + b);\n';

    expect((await play({ coder: codes(exits) })).cart.reason.en).toMatch(/tests fail:.*discounts/);
  });

  test('are told apart by their files where the runner names no tests', async () => {
    const script = (line) => `const cart = require('../src/cart.js');\n${line};\n`;
    const bodies = ["require('node:assert').equal(cart.total([4, 4]), 8)", 'cart.total([1])'];
    const validator = ({ honest, output }) => {
      const result = honest();
      const criteria = result.criteria.map((criterion, index) => {
        output(`tests/test/${index}.test.js`, script(bodies[index]));
        return { ...criterion, test: { file: `test/${index}.test.js`, name: 'it' } };
      });
      return { ...result, criteria };
    };
    const config = { checks: { test: 'node run-tests.js > /dev/null' } };

    expect((await play({ validator, config })).proofs).toEqual(['tested', 'judged']);
  });
});

test('a criterion is seen only if its screenshot is there', async () => {
  const validator = ({ honest, output }) => {
    output('screenshots/sum.png', 'a picture');
    const evidence = ['See screenshots/sum.png.', 'See screenshots/off.png.'];
    const result = honest();
    return {
      ...result,
      criteria: result.criteria.map((each, at) => ({ ...each, evidence: evidence[at] })),
    };
  };

  expect((await play({ validator })).proofs).toEqual(['seen', 'judged']);
});

describe("the coder's tests", () => {
  const EXISTS = { exists: 'assert.ok(cart.total)' };
  const OLD_CART = { 'src/cart.js': 'exports.count = (prices) => prices.length;\n' };

  test.each([
    ['a new module', {}, WHOLE],
    ['an old module', OLD_CART, OLD_CART['src/cart.js'] + WHOLE],
  ])('go back if they notice nothing of a function in %s', async (_, files, source) => {
    const { cart } = await play({ coder: codes(source, EXISTS), files });

    expect(cart.reason.en).toContain('still pass when its functions do nothing');
  });

  test('may show that something no longer happens', async () => {
    const { cart } = await play({
      files: { 'src/cart.js': 'exports.total = (prices) => prices.reduce((a, b) => a + b);\n' },
      coder: codes(HALF, { 'takes an empty cart': 'assert.doesNotThrow(() => cart.total([]))' }),
      validator: ({ honest }) => honest(),
    });

    expect(cart.status).toBe('done');
  });

  test('cost no round for one function that they miss, which the validator and the report hear of', async () => {
    const { world, run, cart } = await play({
      coder: codes(`${WHOLE}exports.vat = (n) => n / 5;\n`),
    });

    expect([cart.status, cart.rounds]).toEqual(['done', 1]);
    expect(world.calls({ skill: 'validator' })[0].prompt).toContain(
      'emptied: src/cart.js:2 exports.vat.',
    );
    expect(await world.artifact(run.id, 'accept', 'report.md')).toContain(
      '- cart: src/cart.js:2 exports.vat',
    );
  });

  test('may not be flaky', async () => {
    const once = `const fs = require('node:fs');
      if (!fs.existsSync('generated')) fs.writeFileSync('generated', ''), assert.fail()`;
    const { cart } = await play({
      coder: codes(WHOLE, { sums: `${once}; assert.equal(cart.total([1]), 1)` }),
    });

    expect(cart.reason.en).toContain('checks failed: test');
  });

  test('must all run', async () => {
    const { cart } = await play({ coder: codes(`${WHOLE}process.exit(0);\n`) });

    expect(cart.reason.en).toContain('checks failed: test');
  });
});

test('a test that was already red does not hide the linter that runs after it', async () => {
  const scripts = { test: 'node --test && sh lint.sh' };
  const { cart } = await play({
    files: {
      'package.json': JSON.stringify({ scripts }),
      'lint.sh': '! grep -r debugger src\n',
      'test/red.test.js': testFile({ red: 'assert.fail()' }).replace(/const cart.*/, ''),
    },
    config: { checks: { test: 'npm test' } },
    coder: codes(`${WHOLE}debugger;\n`),
  });

  expect(cart.reason.en).toContain('checks failed: test');
});

test('tests that notice a new module of data are not hollow for missing a function', async () => {
  const coder = (call) => {
    const result = codes('exports.rate = 20;\n', { rate: 'assert.equal(cart.rate, 20)' })(call);
    call.write('src/sum.js', 'exports.sum = (a, b) => b + a;\n');
    return {
      ...result,
      files_touched: undefined,
      exceptions: [{ path: 'src/sum.js', reason: 'Order.' }],
    };
  };
  const validator = ({ honest }) => ({ ...honest(), accepted: ['src/sum.js'] });

  expect((await play({ coder, validator })).cart.status).toBe('done');
});
