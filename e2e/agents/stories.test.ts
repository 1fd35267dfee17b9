import { expect, test } from 'vitest';
import { story } from '../support/scenario';
import { TOOLS, withAgents } from './agents';

const SERVE =
  "require('node:http').createServer((_, response) => response.setHeader('content-type', 'text/html').end('<h1>Hello page</h1>')).listen(process.env.PORT);\n";
const FILES = ['src/A.js', 'test/A.test.js'];

function coding(agent, turn) {
  const { write, run, result } = TOOLS[agent];
  const round = turn.brief.includes('Feedback for round 2') ? 2 : 1;
  return [
    run(`echo "exports.round = ${round};" > ${FILES[0]}`),
    write(FILES[1], `require('node:assert').ok(require('../${FILES[0]}').round > 0);\n`),
    write(`${turn.output}/implementation.md`, '# A\n\nA module and its test.\n'),
    result({ status: 'PASS', files_touched: FILES }, turn),
  ];
}

function validating(agent, turn) {
  const { write, browse, result } = TOOLS[agent];
  const criteria = [{ index: 1, met: true, evidence: 'The page says hello.' }];
  return [
    browse('browser_navigate', { url: /running at (\S+)\./.exec(turn.brief)[1] }),
    browse('browser_snapshot', {}),
    browse('browser_take_screenshot', {
      scale: 'css',
      filename: `${turn.output}/screenshots/home.png`,
    }),
    write(`${turn.output}/test-report.md`, '# A\n\nEvery criterion is met.\n'),
    result({ status: 'PASS', criteria }, turn),
  ];
}

function failingOnce(call) {
  const honest = call.honest();
  if (call.round > 1) return honest;
  return { status: 'FAIL', criteria: [{ index: 1, met: false, evidence: 'It gives no id.' }] };
}

const OTHERS = ['codex', 'gemini', 'opencode'];

test.each(OTHERS)('%s codes a story in two rounds of one conversation', async (agent) => {
  const { world, turns } = await withAgents((turn) => coding(agent, turn), {
    stories: [story('A')],
    config: { roles: { coder: { agent } } },
    roles: { validator: failingOnce },
  });
  const { code, stories, branch, stderr } = await world.run();

  expect([code, stories[0].status, stories[0].rounds], stderr).toEqual([0, 'done', 2]);
  expect(world.show(branch, FILES[0])).toBe('exports.round = 2;');
  expect(turns.at(-1).briefs).toEqual([expect.any(String), expect.stringContaining('no id')]);
});

test.each([
  { coder: 'claude', validator: 'codex' },
  { coder: 'scripted', validator: 'gemini' },
  { coder: 'scripted', validator: 'opencode' },
])('$validator validates the page that $coder coded, and it is delivered', async (given) => {
  const { coder, validator } = given;
  const { world, turns } = await withAgents(
    (turn) =>
      turn.brief.includes('Write test-report.md')
        ? validating(validator, turn)
        : coding(coder, turn),
    {
      stories: [story('A')],
      files: { 'serve.js': SERVE },
      config: {
        preview: 'node serve.js',
        delivery: 'base_branch',
        roles: { coder: { agent: coder }, validator: { agent: validator } },
      },
    },
  );
  const { api } = await world.serve();
  const { code, run: runId, stderr } = await world.run();

  expect(code, stderr).toBe(0);
  expect(world.show('main', FILES[0])).toContain('round');
  expect(turns.at(-1).results[1]).toContain('Hello page');
  const { attempts } = await api.runs.step.query({ runId, path: 'stories/A/validate' });
  expect(attempts).toMatchObject([{ agent: validator }]);
  expect(attempts[0].artifacts.map(({ name }) => name)).toContain('screenshots/home.png');
});
