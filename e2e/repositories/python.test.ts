import { once } from 'node:events';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { scenario, story } from '../support/scenario';
import { deliverFiles, meeting, roundsOf, succeed } from './support';

const FILES = {
  'run-tests.js': null,
  'src/sum.js': null,
  'test/sum.test.js': null,
  '.gitignore': '.venv\n.env\n__pycache__\n.pytest_cache\n',
  'backend/requirements.txt': 'pytest\n',
  'backend/shop/__init__.py': '',
  'backend/shop/prices.py': 'def total(prices):\n    return sum(prices)\n',
  'backend/tests/test_abandoned.py': 'import a_module_that_was_removed\n',
  'backend/tests/test_prices.py': `import os, socket, time
from shop.prices import total

def test_adds():
    assert total([1, 2]) == 3

def test_has_the_database_to_itself():
    with socket.create_connection(("127.0.0.1", int(os.environ["DATABASE_URL"].split(":")[-1]))) as held:
        assert held.recv(4) == b"free"
        time.sleep(1)
`,
};

/** Stands in for a database, and tells each client whether another is using it. */
async function startDatabase() {
  let clients = 0;
  const server = net.createServer((socket) => {
    socket.write(++clients > 1 ? 'busy' : 'free');
    socket
      .on('error', () => undefined)
      .on('close', () => clients--)
      .resume();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test('a Python project in a sub-folder: pip, pytest, a module that cannot be imported, and one shared database', async () => {
  const together = meeting(2);
  const world = await scenario({
    stories: [story('tax'), story('discount'), story('invoice', ['tax'])].map((each) => ({
      ...each,
      files: [
        `backend/shop/${each.id}.py`,
        `backend/tests/test_${each.id}.py`,
        'backend/shop/prices.py',
      ],
    })),
    files: FILES,
    config: { checks: undefined },
    env: { PATH: `/usr/bin:${process.env.PATH}` },
    roles: {
      async coder(call) {
        const { id, round } = call;
        if (id !== 'invoice' && round === 1) await together();
        const result = deliverFiles(call, {
          [`backend/shop/${id}.py`]: `def name():\n    return "${id}"\n`,
          [`backend/tests/test_${id}.py`]: `from shop.${id} import name\n\ndef test_name():\n    assert name() == "${id}"\n`,
          ...(id === 'invoice' && {
            'backend/shop/prices.py':
              round === 1 ? 'def total(prices):\n    return 0\n' : FILES['backend/shop/prices.py'],
          }),
        });
        expect(
          await succeed(call, `cd backend && .venv/bin/python -m pytest tests/test_${id}.py`),
        ).toContain('1 passed');
        expect((await call.run(`cat ${world.repo}/.env`)).status).toBe(1);
        return result;
      },
    },
  });
  // The system's pytest satisfies pip, which then needs no index.
  world.write(
    '.env',
    `PYTHONPATH=/usr/lib/python3/dist-packages\nPIP_NO_INDEX=1\nPYTEST_DISABLE_PLUGIN_AUTOLOAD=1\nDATABASE_URL=postgres://127.0.0.1:${await startDatabase()}\n`,
  );
  const { api } = await world.serve();
  const setUp = await world.harness('setup', '--import', 'DATABASE_URL');
  expect(setUp.code, setUp.stderr).toBe(0);
  expect(setUp.stderr).toContain('setup: cd backend && python3 -m venv .venv');
  expect(setUp.stderr).toContain('will not count:\n  pytest › tests.test_abandoned\n');
  expect(setUp.stderr).toContain('Checks take turns');

  const result = await world.run();
  expect(roundsOf(result), result.stderr).toEqual({ tax: 1, discount: 1, invoice: 2 });
  expect(result.code, result.stderr).toBe(0);
  expect(world.calls({ skill: 'coder', id: 'invoice', round: 2 })[0].prompt).toContain(
    'Tests that fail (1):\n- tests.test_prices › test_adds: assert 0 == 3',
  );
  expect(await api.repository.flaky.query({ runId: result.run })).toEqual([]);

  const audit = (
    await api.runs.step.query({ runId: result.run, path: 'stories/tax' })
  ).attempts.find(({ skill }) => skill === 'audit');
  const log = await new Promise((resolve) => {
    let text = '';
    api.runs.log.subscribe(
      { runId: result.run, attemptId: audit.id },
      {
        onData: ({ data }) => (text += data.items.map((entry) => entry.text).join('')),
        onComplete: () => resolve(text),
      },
    );
  });
  expect(log).toContain('test_tax.py');
  expect(log).not.toContain('test_prices.py');
});
