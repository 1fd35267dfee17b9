import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { scenario } from '../support/scenario';
import { startStandIn } from '../support/stand-in';
import { DIALECTS } from './dialects';

const DONE = { text: 'Done.' };

/** Codex's models call their tools from a script. */
const inCodex = (tool, input) => ({
  tool: 'exec',
  input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
});

export function newFilePatch(file, content) {
  const lines = content.trimEnd().split('\n');
  return `*** Begin Patch\n*** Add File: ${file}\n${lines.map((line) => `+${line}\n`).join('')}*** End Patch`;
}

const withResultFile = (tools) => ({
  ...tools,
  result: (result, { output }) => [
    tools.write(`${output}/result.json`, JSON.stringify(result)),
    DONE,
  ],
});

/** How each agent's model says the same few things. */
export const TOOLS = {
  claude: {
    run: (command) => ({ tool: 'Bash', input: { command } }),
    write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
    read: (file_path) => ({ tool: 'Read', input: { file_path } }),
    browse: (name, input) => ({ tool: `mcp__browser__${name}`, input }),
    result: (input) => ({ tool: 'StructuredOutput', input }),
  },
  codex: {
    run: (cmd) => inCodex('exec_command', { cmd }),
    write: (file, content) => inCodex('apply_patch', newFilePatch(file, content)),
    patch: (text) => inCodex('apply_patch', text),
    read: (file) => inCodex('exec_command', { cmd: `cat ${file}` }),
    browse: (name, input) => inCodex(`mcp__browser__${name}`, input),
    result: (result) => inCodex('structured_output', result),
  },
  gemini: withResultFile({
    run: (command) => ({ tool: 'run_shell_command', input: { command } }),
    write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
    read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
    browse: (name, input) => ({ tool: `mcp_browser_${name}`, input }),
  }),
  opencode: withResultFile({
    run: (command) => ({ tool: 'bash', input: { command, description: 'Runs it' } }),
    write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
    read: (filePath) => ({ tool: 'read', input: { filePath } }),
    browse: (name, input) => ({ tool: `browser_${name}`, input }),
  }),
};

export const VENDOR_OF = {
  claude: 'anthropic',
  codex: 'openai',
  gemini: 'google',
  opencode: 'anthropic',
};

export const KEYS = {
  anthropic: 'sk-ant-made-up-for-tests',
  openai: 'sk-made-up-for-tests',
  google: 'AIza-made-up-for-tests',
};

/** What a script is told of a request. Its `results` and its place count from the latest brief. */
function turnOf(vendor, { headers, raw }) {
  const conversation = DIALECTS[vendor].read(JSON.parse(raw));
  const briefs = conversation.filter(
    ({ from, text }) => from === 'user' && text.includes?.('($HARNESS_OUT)'),
  );
  const brief = briefs.at(-1);
  const since = conversation.slice(conversation.indexOf(brief) + 1);
  const textsFrom = (who) => since.filter(({ from }) => from === who).map(({ text }) => text);
  return {
    vendor,
    raw,
    key: DIALECTS[vendor].key(headers),
    briefs: briefs.map(({ text }) => text),
    brief: brief?.text,
    output: /is (\/\S+) \(\$HARNESS_OUT\)/.exec(brief?.text)?.[1],
    results: textsFrom('tool'),
    /** All that the model has heard since the brief. */
    heard: [...textsFrom('tool'), ...textsFrom('user')].join('\n'),
    replies: textsFrom('model').length,
  };
}

/**
 * The three vendors' APIs on loopback. `script` gets the turn and gives all the replies to its
 * brief, of which the next is played, or `{refuse: [status, body, headers]}`.
 */
async function startVendors(script) {
  const turns = [];
  const url = await startStandIn(async (request) => {
    const vendor = Object.keys(DIALECTS).find((name) =>
      DIALECTS[name].path.test(request.url.pathname),
    );
    if (!vendor) return [404, {}];
    const turn = turnOf(vendor, request);
    turns.push(turn);
    const played = await script(turn);
    if (played.refuse) return played.refuse;
    const id = `call_${crypto.randomUUID().slice(0, 8)}`;
    const reply = played.flat()[turn.replies] ?? DONE;
    const stream = DIALECTS[vendor].answer(id, JSON.parse(request.raw).model, reply);
    return [200, stream, { 'content-type': 'text/event-stream' }];
  }, onTestFinished);
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEYS.anthropic,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: KEYS.openai,
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: KEYS.google,
  };
  return { turns, env };
}

const installed = (name) => path.join(PROJECT_ROOT, 'node_modules/.bin', name);

/** A world with npm's copy of every agent, behind scripted APIs. */
export async function withAgents(script, { env, ...options } = {}) {
  const { turns, env: signIn } = await startVendors(script);
  const programs = {
    HARNESS_CODEX: installed('codex'),
    HARNESS_GEMINI: installed('gemini'),
    HARNESS_OPENCODE: installed('opencode'),
  };
  const world = await scenario({
    ...options,
    env: { ...signIn, ...programs, ...env },
  });
  onTestFinished(({ task }) => {
    if (task.result?.state === 'fail') console.error(logOf(world).slice(-40));
  });
  return { world, turns };
}

/** The same, where `flow.yaml` is one step that `agent` does. */
export const withOneStep = (agent, script, { skill = '', config, files, ...options } = {}) =>
  withAgents(script, {
    ...options,
    config: { agent, ...config },
    files: {
      '.harness/skills/work/skill.yaml': `name: work\n${skill}`,
      '.harness/skills/work/prompt.md': 'Do the work.\n',
      'flow.yaml': JSON.stringify({ name: 'flow', steps: [{ id: 'work', skill: 'work' }] }),
      ...files,
    },
  });

/** The entries of all the world's logs. */
export function logOf({ env }) {
  return fs
    .globSync(`${env.HARNESS_HOME}/logs/**/*.jsonl`)
    .flatMap((file) => fs.readFileSync(file, 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line));
}
