import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { errorMessage, useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Loaded } from '../ui/states';
import { StatusIcon } from '../ui/status';

const text = defineText({
  title: say('This machine', '本机环境'),
  description: say(
    'What a run with Claude needs. The trial calls no model, and costs nothing.',
    '使用 Claude 运行所需的条件。试运行不调用模型，不产生费用。',
  ),
  again: say('Check again', '重新检查'),
  trying: say(
    'Trial: running a miniature attempt in the sandbox…',
    '试运行：正在沙箱中执行一次小型尝试……',
  ),
});

function Line({
  status,
  children,
}: Pick<ComponentProps<typeof StatusIcon>, 'status'> & { children: ReactNode }) {
  return (
    <li className="flex gap-2.5 px-4 py-2.5 wrap-anywhere">
      <StatusIcon status={status} className="mt-0.5" />
      {children}
    </li>
  );
}

export function Doctor() {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const findings = useQuery(trpc.system.doctor.queryOptions());
  const trial = useQuery(trpc.system.selfTest.queryOptions(undefined, { staleTime: 'static' }));
  const tried = trial.isFetching ? [] : (trial.data ?? []);
  return (
    <Section
      title={t('title')}
      description={t('description')}
      actions={
        <Button
          size="small"
          busy={findings.isFetching || trial.isFetching}
          onClick={() => Promise.all([findings.refetch(), trial.refetch()])}
        >
          <RefreshCw />
          {t('again')}
        </Button>
      }
    >
      <Loaded query={findings}>
        {(list) => (
          <List>
            {[...list, ...tried].map(({ name, ok, text: finding }) => (
              <Line key={name} status={ok ? 'passed' : 'failed'}>
                {show(finding)}
              </Line>
            ))}
            {trial.isFetching && <Line status="running">{t('trying')}</Line>}
            {trial.error && <Line status="failed">{show(errorMessage(trial.error))}</Line>}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
