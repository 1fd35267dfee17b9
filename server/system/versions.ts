import { type Message, say } from '../text/message';

export interface Needed {
  label: string;
  minimum: string;
  how: string;
}

export const GIT: Needed = {
  label: 'Git',
  minimum: '2.38.0',
  how: 'https://git-scm.com/downloads',
};

/**
 * The oldest version that the tests have passed on. Without `--allow-scripts`, npm 12 installs only a placeholder.
 */
export const CLAUDE_CODE: Needed = {
  label: 'Claude Code',
  minimum: '2.1.358',
  how: 'npm install --global --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code',
};

export const CODEX: Needed = {
  label: 'Codex',
  minimum: '0.182.0',
  how: 'npm install --global @openai/codex',
};

export const GEMINI_CLI: Needed = {
  label: 'Gemini CLI',
  minimum: '0.72.0',
  how: 'npm install --global @google/gemini-cli',
};

export const OPENCODE: Needed = {
  label: 'opencode',
  minimum: '1.19.6',
  how: 'npm install --global --allow-scripts=opencode-ai opencode-ai',
};

export const versionIn = (printed: string): string | undefined =>
  /^(?:git version |codex-cli )?(\d+\.\d+\.\d+)/m.exec(printed)?.[1];

export function tooOld({ label, minimum, how }: Needed, version: string): Message | undefined {
  if (version.localeCompare(minimum, 'en', { numeric: true }) >= 0) return undefined;
  return say(
    `${label} ${version} is too old; ${minimum} is needed. Upgrade it: ${how}`,
    `${label} ${version} 版本过低，至少需要 ${minimum}。请升级：${how}`,
  );
}

/**
 * What is wrong with a program, from what its `--version` printed. With nothing, it could not be
 * started.
 */
export function versionFault(needed: Needed, printed: string | undefined): Message | undefined {
  const { label, how } = needed;
  if (printed === undefined) {
    return say(`${label} was not found. Install it: ${how}`, `未找到 ${label}。请安装：${how}`);
  }
  const version = versionIn(printed);
  if (version) return tooOld(needed, version);
  const said = printed.trim().split('\n')[0]?.slice(0, 200);
  return say(
    `${label} does not start ("${said}"). Install it again: ${how}`,
    `${label} 无法启动（“${said}”）。请重新安装：${how}`,
  );
}
