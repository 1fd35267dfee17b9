// No Mac runs these. They fake the platform, and read what would be started there.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { homeAt } from '../home';
import { confine } from '.';

const user = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'harness-mac-')));
const home = homeAt(`${user}/Library/Application Support/story-harness`);
const tree = `${home.workspaces}/a-project-with-a-long-name-agent/a-workspace-with-a-long-name/tree`;
const caches = `${home.caches}/project-agent`;
const before = process.cwd();
let confined, profile, variables;

beforeAll(async () => {
  for (const folder of [tree, caches]) fs.mkdirSync(folder, { recursive: true });
  vi.stubEnv('HOME', user);
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  process.chdir(user);
  const program = {
    command: process.execPath,
    args: ['-p', 'JSON.stringify(process.env)'],
    cwd: tree,
    env: { NOTE: "it's $HOME" },
  };
  confined = await confine(program, {
    home,
    checkouts: [],
    readable: [],
    writable: [tree],
    caches,
  });
  const [, generated, shell, ...args] = confined.args;
  profile = generated;
  // What sandbox-exec would start.
  variables = JSON.parse(execFileSync(shell, args, { env: confined.env, encoding: 'utf8' }));
});

afterAll(() => {
  process.chdir(before);
  for (const folder of [user, confined.temporary]) fs.rmSync(folder, { recursive: true });
});

/** The last rule for `operation` that covers a file decides. */
function allows(operation, file) {
  const rules = profile
    .split(/\n(?=\()/)
    .filter((rule) => new RegExp(String.raw`^\((allow|deny) ${operation}\*`).test(rule));
  const covers = ([, kind, text]) =>
    kind === 'regex'
      ? new RegExp(JSON.parse(text)).test(file)
      : `${file}/`.startsWith(`${JSON.parse(text)}/`);
  const deciding = rules.findLast(
    (rule) =>
      rule.startsWith(`(allow ${operation}*)`) ||
      [...rule.matchAll(/\((subpath|regex) (".*")\)/g)].some(covers),
  );
  return deciding?.startsWith('(allow') ?? false;
}

test.each([
  'src/app.js',
  '.git/config',
  '.git/hooks/pre-commit',
  'node_modules/tool/.idea/modules.xml',
  '.vscode/settings.json',
  '.gitmodules',
])('a workspace can write %s, although the runner started in the home folder', (file) => {
  expect(allows('file-write', `${tree}/${file}`)).toBe(true);
  expect(process.cwd()).toBe(user);
});

test('the home folder and the data folder are closed', () => {
  expect(
    [`${user}/.ssh/id_ed25519`, home.signIn].filter(
      (file) => allows('file-read', file) || allows('file-write', file),
    ),
  ).toEqual([]);
  expect(allows('file-read', `${tree}/src/app.js`)).toBe(true);
  expect(profile).toContain(`(deny network-outbound (remote unix-socket (subpath "${user}")))`);
});

test('Chrome can register its services, and Go can check a certificate', () => {
  expect(profile).toContain('(allow mach-register (global-name-prefix "com.google.Chrome."))');
  expect(profile).toContain('(allow mach-lookup (global-name-prefix "com.google.Chrome."))');
  expect(profile).toContain('(allow mach-lookup (global-name "com.apple.trustd.agent"))');
});

test('Claude Code and Chrome get a temporary folder that they can write, with room for a socket', () => {
  const { TMPDIR } = variables;
  expect(variables).toMatchObject({
    CLAUDE_CODE_TMPDIR: TMPDIR,
    MAC_CHROMIUM_TMPDIR: TMPDIR,
    NOTE: "it's $HOME",
  });
  expect(allows('file-write', `${TMPDIR}/claude-501/shell`)).toBe(true);
  expect(
    Buffer.byteLength(`/private${TMPDIR}/.com.google.Chrome.abcdef/SingletonSocket`),
  ).toBeLessThan(104);
});

test("Maven's repository is in the caches, whose path has a space", () => {
  const option = variables.MAVEN_OPTS.split(' ').find((word) =>
    word.startsWith('-Dmaven.repo.local='),
  );
  fs.mkdirSync(option.split('=')[1], { recursive: true });
  expect(fs.existsSync(`${caches}/maven/repository`)).toBe(true);
});
