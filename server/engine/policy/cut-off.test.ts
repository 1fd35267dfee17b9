import { expect, test } from 'vitest';
import { Simulation, defineRun } from '../../../e2e/support/simulation';
import { verbatim } from '../../text/message';
import { carryOn, stop } from '../commands/steering';

const simulate = async (idempotent) =>
  new Simulation(
    await defineRun(
      `name: job\nsteps: [{ id: mail, skill: shell, params: { command: mail }, idempotent: ${idempotent} }]\n`,
    ),
  );

test.each([
  [false, 'question'],
  [true, 'ready'],
])(
  'a command that a person stopped goes on (idempotent: %s) as: %s',
  async (idempotent, status) => {
    const run = await simulate(idempotent);
    run.start('mail');
    run.apply(stop(run.state, run.at('mail'), { by: 'test' }));
    run.apply(carryOn(run.state, [run.at('mail')], { by: 'test' }));
    expect(run.at('mail').status).toBe(status);
  },
);

test.each([
  [false, 'blocked'],
  [true, 'ready'],
])('a command that reached its time limit (idempotent: %s) is %s', async (idempotent, status) => {
  const run = await simulate(idempotent);
  run.end('mail', { kind: 'error', error: 'timeout', reason: verbatim('Too long.') });
  expect(run.at('mail').status).toBe(status);
});
