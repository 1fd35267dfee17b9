import { expect, test } from 'vitest';
import { Simulation, defineRun } from '../../../e2e/support/simulation';
import { answer } from '../../engine/commands/steering';
import { verbatim } from '../../text/message';
import { Gatekeeper } from './gatekeeper';

test('a yes does not outlive the attempt that got it, which may have run the command before it crashed', async () => {
  const command = 'npm publish';
  const run = new Simulation(
    await defineRun('name: job\nsteps: [{ id: edit, skill: edit }]\n', {
      skills: { edit: { effect: 'write' } },
    }),
  );
  const { definitions, settings } = run.snapshot;
  function refusalInNextAttempt() {
    run.start('edit');
    const job = { task: run.active.get('edit'), skill: definitions.skills.edit, settings };
    return new Gatekeeper({ job, log: { mask: { text: (text) => text } } }).command(command);
  }
  run.end('edit', { kind: 'asked', outputs: {}, question: 'May I?', command });
  run.apply(
    answer(run.state, run.at('edit'), { by: 'test', text: 'yes' }, { allowsCommand: true }),
  );
  expect(refusalInNextAttempt()).toBeUndefined();
  run.end('edit', { kind: 'error', error: 'lost', reason: verbatim('Killed.') });
  expect(refusalInNextAttempt()).toContain("needs a person's yes");
});

test.each([
  ['shop/library/a.js', 'is inside a submodule'],
  ['blog/a.js', 'is outside the project'],
])('a write to %s is refused at once: it %s', async (file, reason) => {
  const job = {
    task: { notes: [], round: 1 },
    skill: { effect: 'write' },
    settings: {},
    origin: { folder: 'shop' },
  };
  const workspace = { tree: '/no-such/tree', output: '/no-such/out', submodules: ['shop/library'] };

  expect(await new Gatekeeper({ job }, workspace).write(file, () => '')).toContain(reason);
});
