import type { Readiness } from '../control/views/readiness';
import type { Config } from '../model/settings/settings';
import { type Message, say } from '../text/message';
import { words } from './terminal';

const NAMES_SHOWN = 20;

function listed({ en, zh }: Message, names: string[]): Message[] {
  const lines = [
    ...names.slice(0, NAMES_SHOWN),
    ...(names.length > NAMES_SHOWN ? [`… +${names.length - NAMES_SHOWN}`] : []),
  ]
    .map((name) => `\n  ${name}`)
    .join('');
  return names.length > 0 ? [say(en + lines, zh + lines)] : [];
}

/** Only what needs attention; empty when all is well. */
export function describeReadiness({ baseBranch, checks, notices, missingKeys }: Readiness): string {
  const failing = checks.filter(({ mustFix }) => !mustFix).flatMap((check) => check.failing);
  return [
    ...listed(
      say(
        `These tests already fail on ${baseBranch}, and will not count:`,
        `以下测试在 ${baseBranch} 上已经失败，不计入结果：`,
      ),
      failing,
    ),
    ...listed(
      say('These tests are flaky:', '以下测试不稳定：'),
      checks.flatMap(({ flaky }) => flaky),
    ),
    ...listed(
      say(
        'The work needs these keys. Add them to .env and run "harness setup", or enter them at the gate in the dashboard:',
        '需要以下密钥。请加入 .env 后运行“harness setup”，或在控制台的审批页填写：',
      ),
      missingKeys,
    ),
    ...notices,
  ]
    .map(words)
    .join('\n');
}

export function describeCommands({ setup, checks, preview, test_files }: Config): string {
  const named = [
    ['setup', setup],
    ...Object.entries(checks ?? {}).map(([name, command]) => [`check ${name}`, command]),
    ['test_files', test_files],
    ['preview', preview],
  ];
  return (
    named.flatMap(([name, command]) => (command ? [`${name}: ${command}`] : [])).join('\n') ||
    words(
      say(
        'No commands were found. Name them in .harness/config.yaml.',
        '未找到任何命令。请在 .harness/config.yaml 中指定。',
      ),
    )
  );
}
