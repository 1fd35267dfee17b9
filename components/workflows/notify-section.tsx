import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Channel } from '@/server/model/settings/channel';
import { type Message, say } from '@/server/text/message';
import { defineText, useLanguage, useMessage, useText } from '../lib/text';
import { useTRPC, useTRPCClient } from '../lib/trpc';
import type { SectionProps } from '../settings/settings-form';
import { Code } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { List, Section } from '../ui/card';
import { Field, Input, Select } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

const text = defineText({
  title: say('Notifications', '通知'),
  description: say(
    'Where people hear of a gate, a question, a blocked story and a finished run. It applies from the next run.',
    '审批点、提问、故事受阻和运行结束的通知发往何处。从下一次运行起生效。',
  ),
  service: say('Service', '服务'),
  url: say('Webhook address', 'Webhook 地址'),
  key: say('Signing key, if it has one', '签名密钥（如有）'),
  add: say('Add channel', '添加渠道'),
  remove: say('Remove {name}', '移除 {name}'),
});

const SERVICES: Record<Channel['type'], Message> = {
  slack: say('Slack', 'Slack'),
  feishu: say('Feishu', '飞书'),
  dingtalk: say('DingTalk', '钉钉'),
  wecom: say('WeCom', '企业微信'),
  webhook: say('Plain webhook', '通用 webhook'),
};

export function NotifySection({ project: { id: projectId }, setup }: SectionProps) {
  const t = useText(text);
  const show = useMessage();
  const language = useLanguage();
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queries = useQueryClient();
  const [channels, setChannels] = useState(setup.settings.notify ?? {});
  const [type, setType] = useState<Channel['type']>('slack');
  const change = useMutation({
    meta: { quiet: true },
    scope: { id: `settings ${projectId}` },
    async mutationFn(work: () => Promise<Record<string, Channel>>) {
      const [notify, { config }] = await Promise.all([
        work(),
        client.projects.get.query({ projectId }),
      ]);
      await client.projects.update.mutate({ projectId, config: { ...config, notify } });
      setChannels(notify);
      await queries.invalidateQueries(trpc.variables.pathFilter());
    },
  });

  async function withChannel(form: FormData): Promise<Record<string, Channel>> {
    const taken = new Set(
      (await client.variables.list.query({ projectId })).map(({ name }) => name),
    );
    const secretOf = (name: string, part: string): string => `NOTIFY_${name}_${part}`.toUpperCase();
    let name: string = type;
    for (let count = 2; name in channels || taken.has(secretOf(name, 'url')); count++) {
      name = `${type}${count}`;
    }
    async function keep(part: string): Promise<string> {
      await client.variables.set.mutate({
        projectId,
        name: secretOf(name, part),
        value: String(form.get(part)).trim(),
        kind: 'private',
      });
      return `\${${secretOf(name, part)}}`;
    }
    const secret = form.get('key') ? await keep('key') : undefined;
    return { ...channels, [name]: { type, url: await keep('url'), secret, language } };
  }
  const without = (name: string) => async () =>
    Object.fromEntries(Object.entries(channels).filter(([each]) => each !== name));

  return (
    <Section title={t('title')} description={t('description')}>
      {Object.keys(channels).length > 0 && (
        <List>
          {Object.entries(channels).map(([name, channel]) => (
            <li key={name} className="flex items-center gap-3 px-4 py-2">
              <span className="font-medium">{show(SERVICES[channel.type])}</span>
              <Code className="flex-1">
                {name}: {channel.url}
              </Code>
              <IconButton
                label={t('remove', { name })}
                onClick={() => change.mutate(without(name))}
              >
                <Trash2 />
              </IconButton>
            </li>
          ))}
        </List>
      )}
      <form
        className="flex flex-wrap items-end gap-4 rounded-lg border p-5"
        onSubmit={(event) => {
          event.preventDefault();
          const form = event.currentTarget;
          change.mutate(() => withChannel(new FormData(form)), {
            onSuccess: () => form.querySelectorAll('input').forEach((input) => (input.value = '')),
          });
        }}
      >
        <Field label={t('service')}>
          <Select value={type} onChange={({ target }) => setType(target.value as Channel['type'])}>
            {Object.entries(SERVICES).map(([value, label]) => (
              <option key={value} value={value}>
                {show(label)}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={t('url')} className="flex-1 basis-56">
          <Input name="url" type="url" required />
        </Field>
        {type !== 'slack' && type !== 'wecom' && (
          <Field label={t('key')}>
            <Input name="key" type="password" />
          </Field>
        )}
        <Button type="submit" busy={change.isPending}>
          {t('add')}
        </Button>
      </form>
      <ErrorNotice error={change.error} />
    </Section>
  );
}
