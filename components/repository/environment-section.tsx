import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC, useTRPCClient } from '../lib/trpc';
import type { SectionProps } from '../settings/settings-form';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { Card, Section } from '../ui/card';
import { Field, Input } from '../ui/field';
import { FileDrop } from '../ui/file-drop';
import { Notice } from '../ui/notice';
import { OpenPorts } from './open-ports';

const text = defineText({
  title: say('Environment', '运行环境'),
  description: say('What the commands need that is not in git.', '命令所需、但不在 git 中的内容。'),
  file: say('Import a .env file', '导入 .env 文件'),
  fileHint: say(
    'Agents and checks get these variables, so use test keys. Those that look secret are marked as secrets.',
    '智能体和检查都会得到这些变量，请使用测试密钥。疑似机密的变量会标记为密钥。',
  ),
  chosen: say('Databases and other services to import too', '同时导入的数据库和其他服务'),
  chosenHint: say(
    'Variables that lead to stored data are imported only if you name them here, since agents could empty it.',
    '指向已存数据的变量，只有在此列出名称才会导入，因为智能体可能清空这些数据。',
  ),
  checkout: say("Import the repository's .env", '导入仓库中的 .env'),
  nothing: say('That file holds no variables.', '该文件中没有变量。'),
  trial: say('Try the commands on {branch}', '在 {branch} 上试运行命令'),
  waiting: say(
    'These commands would run outside the sandbox. Only the owner can allow them.',
    '以下命令将在沙箱之外运行，只有所有者可以允许。',
  ),
  allowed: say(
    'These commands run outside the sandbox, as the owner allowed.',
    '经所有者允许，以下命令在沙箱之外运行。',
  ),
  allow: say('Allow', '允许'),
});

export function EnvironmentSection({ project: { id: projectId, kind, baseBranch } }: SectionProps) {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queries = useQueryClient();
  const router = useRouter();
  const { data } = useQuery(trpc.repository.setup.queryOptions({ projectId }, { gcTime: 0 }));
  const refresh = (): void =>
    void [trpc.repository.pathFilter(), trpc.variables.pathFilter()].map((filter) =>
      queries.invalidateQueries(filter),
    );
  const [names, setNames] = useState('');
  const chosen = names.match(/\w+/g) ?? [];
  const load = useMutation({
    mutationFn: async (file?: File) =>
      file
        ? client.repository.importEnv.mutate({ projectId, text: await file.text(), chosen })
        : client.repository.importEnvFromCheckout.mutate({ projectId, chosen }),
    onSuccess: refresh,
  });
  const allow = useMutation(trpc.repository.allowServices.mutationOptions({ onSuccess: refresh }));
  const trial = useMutation(
    trpc.repository.tryCommands.mutationOptions({
      onSuccess: ({ id }) => router.push(`${routes.run(id)}?view=tests`),
    }),
  );
  const services = data?.services;
  const isOwner = useMay()('owner');
  return (
    <Section title={t('title')} description={t('description')}>
      <Card className="flex flex-col gap-4 p-5">
        {data?.notices.map((notice, index) => (
          <Notice key={index}>{show(notice)}</Notice>
        ))}
        {services && services.commands.length > 0 && (
          <Notice
            tone={services.allowed ? 'neutral' : 'warn'}
            title={t(services.allowed ? 'allowed' : 'waiting')}
            actions={
              !services.allowed &&
              isOwner && (
                <Button
                  busy={allow.isPending}
                  onClick={() => allow.mutate({ projectId, digest: services.digest })}
                >
                  {t('allow')}
                </Button>
              )
            }
          >
            <p className="mt-1 font-mono text-xs/5">{services.commands.join('\n')}</p>
          </Notice>
        )}
        <OpenPorts projectId={projectId} />
        {isOwner && (
          <Field label={t('chosen')} hint={t('chosenHint')}>
            <Input
              value={names}
              placeholder="DATABASE_URL"
              onChange={({ target }) => setNames(target.value)}
            />
          </Field>
        )}
        <Field label={t('file')} hint={t('fileHint')}>
          <FileDrop file={undefined} onChange={(file) => file && load.mutate(file)} />
        </Field>
        {load.data && (
          <Notice tone="good" role="status">
            {load.data.map(show).join('\n') || t('nothing')}
          </Notice>
        )}
        <div className="flex flex-wrap gap-2">
          {kind === 'local' && isOwner && (
            <Button busy={load.isPending} onClick={() => load.mutate(undefined)}>
              {t('checkout')}
            </Button>
          )}
          <Button busy={trial.isPending} onClick={() => trial.mutate({ projectId })}>
            {t('trial', { branch: baseBranch })}
          </Button>
        </div>
      </Card>
    </Section>
  );
}
