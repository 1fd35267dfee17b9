import { execa } from 'execa';
import { type Diagnosis, diagnosisSchema } from '../model/protocol/diagnosis';
import { say, verbatim } from '../text/message';
import { agentStatuses, printedVersion } from './agent-status';
import { managedPolicy } from './claude-policy';
import type { Home } from './home';
import { packageFile } from './package-root';
import { NO_BROWSER, claudeCommand, findBrowser } from './programs';
import { findSandbox } from './sandbox';
import { findNetworkSupport } from './sandbox/network-support';
import { signInStatus } from './sign-in/status';
import { CLAUDE_CODE, GIT, type Needed, versionFault, versionIn } from './versions';

async function program(
  name: Diagnosis['name'],
  needed: Needed,
  command: string,
): Promise<Diagnosis> {
  const printed = await printedVersion(command);
  const fault = versionFault(needed, printed);
  return {
    name,
    ok: !fault,
    text: fault ?? verbatim(`${needed.label} ${versionIn(printed ?? '')}`),
  };
}

async function signIn(home: Home): Promise<Diagnosis> {
  const { source, text } = await signInStatus(home);
  return { name: 'signIn', ok: source !== 'none', text };
}

/** A run needs none of them, so one that is missing is no failure. */
async function otherAgents(home: Home): Promise<Diagnosis> {
  const statuses = await agentStatuses(home, ['codex', 'gemini', 'opencode']);
  const texts = statuses.map(({ text }) => text);
  const text = say(
    `Other agents: ${texts.map(({ en }) => en).join(' ')}`,
    `其他智能体：${texts.map(({ zh }) => zh).join('')}`,
  );
  return { name: 'otherAgents', ok: true, text };
}

async function policy(): Promise<Diagnosis[]> {
  const { hooksBlocked, serversFixed } = await managedPolicy();
  const text = hooksBlocked ?? serversFixed;
  return text ? [{ name: 'policy', ok: false, text }] : [];
}

const SANDBOXES = {
  off: say(
    'The sandbox is off (HARNESS_SANDBOX=off): agents can read and change whatever you can.',
    '沙箱已关闭（HARNESS_SANDBOX=off）：智能体可以读写你有权访问的一切。',
  ),
  bubblewrap: say('Sandbox: bubblewrap.', '沙箱：bubblewrap。'),
  seatbelt: say(
    'Sandbox: Seatbelt. Story Harness has not been tested on a Mac; the trial below shows whether it works on this one.',
    '沙箱：Seatbelt。开发者尚未在 Mac 上验证，请以下方的试运行结果为准。',
  ),
};

async function sandbox(): Promise<Diagnosis> {
  const found = await findSandbox();
  return found.kind === 'missing'
    ? { name: 'sandbox', ok: false, text: found.reason }
    : { name: 'sandbox', ok: true, text: SANDBOXES[found.kind] };
}

async function network(): Promise<Diagnosis[]> {
  const support = await findNetworkSupport();
  if (support.kind === 'shared') {
    return support.reason ? [{ name: 'network', ok: false, text: support.reason }] : [];
  }
  const text = say(
    'Network: each attempt and check has its own, through passt.',
    '网络：每次尝试和检查都有专用网络（passt）。',
  );
  return [{ name: 'network', ok: true, text }];
}

function browser(): Diagnosis {
  const found = findBrowser();
  return {
    name: 'browser',
    ok: Boolean(found),
    text: found ? say(`Browser: ${found}`, `浏览器：${found}`) : NO_BROWSER,
  };
}

/** What this machine has and lacks for a run with Claude. */
export async function diagnose(home: Home): Promise<Diagnosis[]> {
  const found = await Promise.all([
    program('git', GIT, 'git'),
    program('claude', CLAUDE_CODE, claudeCommand()),
    signIn(home),
    otherAgents(home),
    policy(),
    sandbox(),
    network(),
    browser(),
  ]);
  return found.flat();
}

/**
 * Runs a miniature attempt against a scripted model. It needs Claude Code and a sandbox, and gives
 * nothing without them.
 */
export async function selfTest(home: Home): Promise<Diagnosis[]> {
  const needed = await Promise.all([program('claude', CLAUDE_CODE, claudeCommand()), sandbox()]);
  if (!needed.every(({ ok }) => ok)) return [];
  // In a process of its own, as a runner is.
  const { stdout } = await execa(process.execPath, [packageFile('dist/self-test.js'), home.root], {
    stdin: 'ignore',
  });
  return diagnosisSchema.array().parse(JSON.parse(stdout));
}
