import { expect, test } from 'vitest';
import { joinCommands } from '../../server/text/shell/join';
import { scenario, story } from '../support/scenario';

const nodeTest = (name, body) =>
  `require('node:test')(${JSON.stringify(name)}, () => { ${body} });\n`;
const RED = {
  'test/old.test.js':
    nodeTest('has been red for months', "throw new Error('old');") + nodeTest('is fine', ''),
};

test('only new failures count, and a report that this execution did not write is not believed', async () => {
  const stale =
    '<testsuites><testcase name="has been red for months" classname="test"><failure/></testcase><testcase name="fine" classname="test"/></testsuites>';
  const world = await scenario({
    stories: [story('A')],
    config: {
      checks: {
        test: 'node -c src/sum.js && node --test',
        both: joinCommands(['node --test test/old.test.js', 'grep -q "a + b" src/sum.js']),
      },
      max_rounds: 4,
    },
    files: { ...RED, 'junit.xml': stale },
    roles: {
      coder({ round, write, honest }) {
        const result = honest();
        const sum = ['exports.sum = (a, b) => a - b;\n', 'not JavaScript at all\n'][round - 1];
        write('src/sum.js', sum ?? 'exports.sum = (a, b) => a + b;\n');
        return { ...result, files_touched: [...result.files_touched, 'src/sum.js'] };
      },
    },
  });
  const { code, stories, stderr } = await world.run();

  expect({ code, rounds: stories[0].rounds }).toEqual({ code: 0, rounds: 3 });
  expect(stderr).toContain('already fail on main, and will not count:\n  has been red for months');
  const [first, second, third] = world.calls({ skill: 'coder' }).map(({ prompt }) => prompt);
  expect(first).toMatch(/already fail on the base branch.*\n- has been red for months/);
  expect(second).toMatch(/Tests that fail \(1\):\n- test\/sum\.test\.js/);
  expect(second).toContain('The check "both"');
  expect(third).toContain('SyntaxError');
});

test('a check that is red with no names stops an unattended run before any agent, until a person chooses', async () => {
  const world = await scenario({
    stories: [story('A')],
    config: {
      checks: {
        lint: 'echo 41 problems; exit 1',
        built: 'test -f src/A.js',
        test: 'node run-tests.js',
      },
    },
  });
  const { code, run, reason } = await world.run();
  expect({ code, calls: world.calls() }).toEqual({ code: 2, calls: [] });
  expect(reason).toContain(`harness commands ${run} --leave-out lint --leave-out built`);
  expect(reason).toContain('41 problems');

  expect(await world.harness('commands', run, '--leave-out', 'lnit')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('There are: lint, built, test'),
  });
  expect(
    await world.harness(
      'commands',
      run,
      '--leave-out',
      'lint',
      '--leave-out',
      'built',
      '--leave-out',
      'test',
    ),
  ).toMatchObject({ code: 2 });
  expect(
    await world.harness('commands', run, '--leave-out', 'lint', '--must-fix', 'built'),
  ).toMatchObject({ code: 0, must_fix: ['built'] });
  expect(await world.harness('resume', run, '--yes')).toMatchObject({
    code: 0,
    stories: [{ status: 'done', rounds: 1 }],
  });
  expect(world.calls({ skill: 'coder' })[0].prompt).toContain(
    'no story lands until they pass: built',
  );
});

test('a run that its base branch has blocked takes the fix, in a file or in the commands, when it resumes', async () => {
  const checks = { lint: 'test -f mended', test: 'node --test', typos: 'exit 1' };
  const world = await scenario({ stories: [story('A')], config: { checks } });
  const { run, reason } = await world.run();
  expect(reason).toContain('lint, typos');
  const commit = (file, text) => {
    world.write(file, text);
    world.git('add', '--all');
    world.git('commit', '--quiet', '--message', `Mend ${file}`);
  };

  commit('mended', '');
  expect((await world.harness('resume', run, '--yes')).reason).toContain('on main: typos.');

  const config = '.harness/config.yaml';
  commit(config, world.show('main', config).replace('exit 1', 'exit 0'));
  expect(await world.harness('resume', run, '--yes')).toMatchObject({ code: 0, status: 'done' });
  expect(world.git('log', '--format=%s', '-3', 'main')).toMatch(/^feat: .*\nMend .*\nMend mended/);
});
