import { useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Badge, Code } from '../ui/badge';
import { List, Section } from '../ui/card';
import { Empty, Loaded } from '../ui/states';
import { useReadiness } from './readiness';

const text = defineText({
  base: say('On {branch}, before this run', '运行前在 {branch} 上的结果'),
  untried: say('No checks were tried on the base branch', '未在基础分支上试运行任何检查'),
  green: say('Passes', '通过'),
  named: say('{count} already failing', '{count} 个原本就失败'),
  red: say('Fails', '失败'),
  flaky: say('Flaky tests', '不稳定的测试'),
  flakyHint: say(
    'They failed and then passed on the same code, which costs no round.',
    '它们在同一份代码上先失败后通过，不消耗轮次。',
  ),
  steady: say('None so far', '目前没有'),
  times: say('{count, plural, one {once} other {# times}}', '{count} 次'),
});

const TONES = { green: 'good', named: 'warn', red: 'bad' } as const;

export function RunTests({ run }: { run: Run }) {
  const t = useText(text);
  const format = useFormat();
  const readiness = useReadiness(run.id);
  const flaky = useQuery(
    useTRPC().repository.flaky.queryOptions({ runId: run.id }, { meta: { live: true } }),
  );
  return (
    <div className="flex flex-col gap-6">
      <Section title={t('base', { branch: run.baseBranch })}>
        <Loaded query={readiness}>
          {({ checks }) =>
            checks.length === 0 ? (
              <Empty title={t('untried')} />
            ) : (
              <List>
                {checks.map(({ name, command, state, milliseconds, failing }) => (
                  <li
                    key={name}
                    className="flex flex-wrap items-center gap-x-2.5 gap-y-1 px-3 py-2.5"
                  >
                    <span className="font-medium">{name}</span>
                    <Code className="min-w-0 flex-1 basis-32">{command}</Code>
                    <span className="text-xs text-muted">{format.duration(milliseconds)}</span>
                    <Badge tone={TONES[state]}>{t(state, { count: failing.length })}</Badge>
                    {failing.length > 0 && (
                      <p className="basis-full font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">
                        {failing.join('\n')}
                      </p>
                    )}
                  </li>
                ))}
              </List>
            )
          }
        </Loaded>
      </Section>
      <Section title={t('flaky')} description={t('flakyHint')}>
        <Loaded query={flaky}>
          {(tests) =>
            tests.length === 0 ? (
              <Empty title={t('steady')} />
            ) : (
              <List>
                {tests.map(({ check, test, times }, index) => (
                  <li key={index} className="flex items-center gap-2.5 px-3 py-2.5">
                    <span className="min-w-0 flex-1 wrap-anywhere">{test ?? check}</span>
                    <Badge tone="warn">{t('times', { count: times })}</Badge>
                  </li>
                ))}
              </List>
            )
          }
        </Loaded>
      </Section>
    </div>
  );
}
