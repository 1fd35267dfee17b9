import { type Message, say } from '../../text/message';

/** As dash, bash, zsh and `env` say it. */
const NOT_FOUND =
  /\b(yarn|pnpm)\W?: (?:(?:command )?not found|No such file or directory)$|command not found: (yarn|pnpm)$/m;

/** Node comes with npm alone, so a repository may need a package manager that the machine lacks. */
export function missingManager(output: string, runId: string): Message | undefined {
  const [, before, after] = NOT_FOUND.exec(output) ?? [];
  const manager = before ?? after;
  if (!manager) return undefined;
  const install = `npm install --global ${manager}`;
  const modern =
    manager === 'yarn'
      ? say(
          ' (for Yarn 2 or later: npm install --global corepack)',
          '（Yarn 2 及以上：npm install --global corepack）',
        )
      : say('', '');
  return say(
    `This repository uses ${manager}, which is not on the PATH of the machine that runs its checks.\n  install it there:  ${install}${modern.en}\n  then go on:        harness resume ${runId}`,
    `此仓库使用 ${manager}，但运行检查的机器的 PATH 中没有它。\n  在该机器上安装：${install}${modern.zh}\n  然后继续：harness resume ${runId}`,
  );
}
