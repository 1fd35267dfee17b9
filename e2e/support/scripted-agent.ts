import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import readline from 'node:readline';

const SECTIONS = [
  'Requirements',
  'Approach',
  'File structure',
  'Interfaces',
  'Dependencies',
  'Steps',
  'Risks',
  'Test strategy',
];

export const story = (id, dependsOn = [], more = {}) => ({
  id,
  title: `Module ${id}`,
  description: `Add ${id}.`,
  priority: 'P1',
  criteria: ['It gives its id.'],
  dependsOn,
  ...more,
});

export const designText = (id) => SECTIONS.map((title) => `## ${title}\n\nOf ${id}.\n`).join('\n');

export function writeFile(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

const readFile = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined);

/**
 * What an honest agent does in each role: one module and its test for each story. A story's `files`
 * widen its design.
 */
const HONEST = {
  'story-splitter': ({ stories }) => ({ status: 'PASS', stories }),
  designer({ id, output, ownFiles, story }) {
    output('design-v1.md', designText(id));
    return { status: 'PASS', files: [...ownFiles, ...(story?.files ?? [])] };
  },
  'design-reviewer'({ id, output, ownFiles, story }) {
    output('design-v2.md', `${designText(id)}\nReviewed.\n`);
    output('design-review-report.md', '# Review\n\nOne line was added.\n');
    return { status: 'PASS', files: [...ownFiles, ...(story?.files ?? [])] };
  },
  coder({ id, round, story, write, output, ownFiles }) {
    const needs = (story?.dependsOn ?? [])
      .map((dependency) => `require('./${dependency}.js');\n`)
      .join('');
    write(
      ownFiles[0],
      `${needs}module.exports = { id: ${JSON.stringify(id)}, round: ${round} };\n`,
    );
    write(
      ownFiles[1],
      `require('node:assert').equal(require('../${ownFiles[0]}').id, ${JSON.stringify(id)});\n`,
    );
    output('implementation.md', `# ${id}\n\nA module and its test.\n`);
    return { status: 'PASS', files_touched: ownFiles };
  },
  validator({ id, story, output }) {
    output('test-report.md', `# ${id}\n\nEvery criterion is met.\n`);
    return {
      status: 'PASS',
      criteria: (story?.criteria ?? ['']).map((_, index) => ({
        index: index + 1,
        met: true,
        evidence: 'Its test passes.',
      })),
    };
  },
};

/**
 * Plays the agents of a test. `roles` replaces honest roles, by skill; each gets the call, may
 * await anything, and returns the result (or nothing, to leave none). Every call is kept in
 * `calls`.
 */
export async function startScriptedAgent({ agentPort = 0, stories = [], roles = {} }) {
  const calls = [];
  const faults = [];

  /** Gives the result of the role that `started.env` names. */
  async function play(started) {
    const { env, cwd } = started;
    const { HARNESS_SKILL: skill, HARNESS_STORY: id } = env;
    const call = {
      ...started,
      skill,
      id,
      stories,
      round: Number(env.HARNESS_ROUND),
      story: stories.find((each) => each.id === id),
      ownFiles: [`src/${id}.js`, `test/${id}.test.js`],
      read: (file) => readFile(path.join(cwd, file)),
      write: (file, content) => writeFile(path.join(cwd, file), content),
      input: (file) => readFile(path.join(env.HARNESS_IN, file)),
      output: (file, content) => writeFile(path.join(env.HARNESS_OUT, file), content),
      honest: () => HONEST[skill](call),
    };
    calls.push(call);
    try {
      return await (roles[skill] ?? call.honest)(call);
    } catch (error) {
      faults.push(error);
      throw error;
    }
  }

  const server = net.createServer(async (socket) => {
    socket.on('error', () => undefined).unref();
    const reader = readline.createInterface({ input: socket }).on('error', () => undefined);
    const lines = reader[Symbol.asyncIterator]();
    const receive = async () => JSON.parse((await lines.next().catch(() => ({}))).value ?? 'null');
    const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
    const started = await receive();
    if (!started) return;
    const crash = () => void send({ exit: 1 });
    try {
      const result = await play({
        ...started,
        /** Resolves when the agent's process has gone. */
        gone: new Promise((resolve) => socket.on('close', resolve)),
        print: (print) => send({ print }),
        /**
         * Runs a command in the agent's own process, with its environment and within its sandbox.
         */
        run: (run) => {
          send({ run });
          return receive();
        },
        crash,
      });
      if (result && !socket.destroyed) {
        writeFile(path.join(started.env.HARNESS_OUT, 'result.json'), JSON.stringify(result));
      }
      send({ exit: 0 });
    } catch {
      crash();
    }
  });
  await once(server.listen(agentPort, '127.0.0.1'), 'listening');
  const port = String(server.address().port);
  const args = [path.join(import.meta.dirname, 'agent-process.mjs'), port];
  return {
    calls,
    faults,
    play,
    port,
    definition: { name: 'scripted', type: 'cli', scripted: true, command: process.execPath, args },
    close: () => server.close(),
  };
}
