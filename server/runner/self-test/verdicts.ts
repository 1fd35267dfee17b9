import type { Diagnosis } from '../../model/protocol/diagnosis';
import { type Message, say } from '../../text/message';
import type { ToolResult } from './scripted-api';

/** What came of the miniature attempt. */
export interface Observed {
  /** The results of its tool calls. Absent if Claude Code never asked the model. */
  results?: ToolResult[];
  /** Why it ended early, if it did. */
  fault?: string;
  wroteFile: boolean;
  triedBrowser: boolean;
}

export const PAGE_TITLE = 'Story Harness trial';

/** Only the harness's own hook refuses in these words. */
const HOOK_WORDS = 'This role may never run';

const passed = (name: Diagnosis['name'], en: string, zh: string): Diagnosis => ({
  name,
  ok: true,
  text: say(`Trial: ${en}`, `试运行：${zh}`),
});

function failed(
  name: Diagnosis['name'],
  what: Message,
  cause: string | undefined,
  remedy: Message,
): Diagnosis {
  const said = cause?.trim().slice(0, 600) || '?';
  return {
    name,
    ok: false,
    text: say(
      `Trial: ${what.en} (${said}). ${remedy.en}`,
      `试运行：${what.zh}（${said}）。${remedy.zh}`,
    ),
  };
}

const REMEDIES = {
  start: say(
    'If it starts in your own terminal, the sandbox hides something that it needs: add that folder to HARNESS_SANDBOX_READ.',
    '如果它能在你的终端中启动，说明沙箱隐藏了它需要的文件：请将该文件夹加入 HARNESS_SANDBOX_READ。',
  ),
  hook: say(
    "Ask whoever manages Claude Code's settings on this machine to allow hooks, and HTTP hooks on 127.0.0.1.",
    '请让本机 Claude Code 设置的管理员允许钩子，以及指向 127.0.0.1 的 HTTP 钩子。',
  ),
  bash: say(
    'Start the harness with SHELL naming bash or zsh, and check that the disk of the data folder can be written.',
    '请在 SHELL 指向 bash 或 zsh 的环境中启动，并确认数据目录所在的磁盘可写。',
  ),
  browser: say(
    'Set HARNESS_BROWSER to a Chrome or Chromium that is no snap or Flatpak; "npx playwright-core install chromium" fetches one.',
    '请将 HARNESS_BROWSER 设为非 snap、非 Flatpak 的 Chrome 或 Chromium；可用“npx playwright-core install chromium”获取。',
  ),
};

/** Each stage needs those before it, so the list ends at a failure that would explain the rest. */
export function judgeSelfTest({ results, fault, wroteFile, triedBrowser }: Observed): Diagnosis[] {
  if (!results) {
    return [
      failed(
        'agentStarts',
        say('Claude Code did not start', 'Claude Code 未能启动'),
        fault,
        REMEDIES.start,
      ),
    ];
  }
  const starts = passed(
    'agentStarts',
    'Claude Code starts, and reaches a scripted model through the key proxy.',
    'Claude Code 可以启动，并通过密钥代理连接到脚本模型。',
  );
  const [forbidden, write, page] = results;
  if (!forbidden?.text.includes(HOOK_WORDS)) {
    return [
      starts,
      failed(
        'hookAnswers',
        say('the permission hook was not obeyed', '权限钩子未生效'),
        forbidden?.text ?? fault,
        REMEDIES.hook,
      ),
    ];
  }
  const hook = passed(
    'hookAnswers',
    'the permission hook refuses a forbidden command.',
    '权限钩子能拒绝被禁止的命令。',
  );
  const bash = wroteFile
    ? passed('bashWrites', 'Bash writes a file in its workspace.', 'Bash 能在工作区写入文件。')
    : failed(
        'bashWrites',
        say('Bash could not write a file', 'Bash 无法写入文件'),
        write?.text ?? fault,
        REMEDIES.bash,
      );
  if (!triedBrowser) return [starts, hook, bash];
  const browser = page?.text.includes(PAGE_TITLE)
    ? passed('pageLoads', 'the browser loads a page.', '浏览器能加载页面。')
    : failed(
        'pageLoads',
        say('the browser did not load a page', '浏览器未能加载页面'),
        page?.text ?? fault,
        REMEDIES.browser,
      );
  return [starts, hook, bash, browser];
}
