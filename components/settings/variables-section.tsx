import { useMutation, useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { SERVER_SECRETS, type Variable } from '@/server/model/settings/variable';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Badge, Code } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { List, Section } from '../ui/card';
import { Field, Input, Select, Textarea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { Loaded } from '../ui/states';
import type { SectionProps } from './settings-form';

const text = defineText({
  title: say('Variables and secrets', '变量与密钥'),
  description: say(
    'Stored encrypted. A secret is never shown again, and is kept out of logs and commits.',
    '加密保存。密钥保存后不再显示，也不会进入日志和提交。',
  ),
  name: say('Variable name', '变量名'),
  value: say('Value', '值'),
  kind: say('Kind', '类型'),
  plain: say('Plain', '普通'),
  secret: say('Secret', '密钥'),
  private: say('Private', '专用'),
  plainHint: say(
    'Agents and commands get it, and it is shown here.',
    '提供给智能体和命令，并在此显示。',
  ),
  secretHint: say('Agents and commands get it.', '提供给智能体和命令。'),
  privateHint: say(
    'Only for what names it: an agent’s key, a webhook, a chat.',
    '仅供指名使用它的地方：智能体的密钥、Webhook、聊天通知。',
  ),
  serverHint: say(
    'The server uses it itself. Agents and commands do not get it.',
    '由服务器自己使用，不会提供给智能体和命令。',
  ),
  add: say('Add', '添加'),
  replace: say('Replace', '替换'),
  remove: say('Remove {name}', '移除 {name}'),
  confirm: say('Remove for good', '确认移除'),
});

const BLANK: Variable = { name: '', value: '', kind: 'secret' };

function Row({
  projectId,
  name,
  kind,
  value,
  onRemoved,
}: Omit<Variable, 'value'> & { projectId: string; value?: string; onRemoved: () => void }) {
  const t = useText(text);
  const [asking, setAsking] = useState(false);
  const remove = useMutation(useTRPC().variables.remove.mutationOptions({ onSuccess: onRemoved }));
  return (
    <li className="flex items-center gap-3 px-5 py-2">
      <Code className="text-ink">{name}</Code>
      <Code className="min-w-0 flex-1 truncate">{value ?? '••••••••'}</Code>
      <Badge tone={kind === 'plain' ? 'neutral' : 'accent'}>{t(kind)}</Badge>
      {asking ? (
        <Button
          autoFocus
          variant="danger"
          size="small"
          busy={remove.isPending}
          onBlur={() => setAsking(false)}
          onClick={() => remove.mutate({ projectId, name })}
        >
          {t('confirm')}
        </Button>
      ) : (
        <IconButton label={t('remove', { name })} onClick={() => setAsking(true)}>
          <Trash2 />
        </IconButton>
      )}
    </li>
  );
}

export function VariablesSection({ project: { id: projectId } }: SectionProps) {
  const t = useText(text);
  const trpc = useTRPC();
  const [draft, setDraft] = useState(BLANK);
  const isForServer = SERVER_SECRETS.includes(draft.name);
  const chosenKind = isForServer ? 'private' : draft.kind;
  const list = useQuery(trpc.variables.list.queryOptions({ projectId }));
  const save = useMutation(
    trpc.variables.set.mutationOptions({
      meta: { quiet: true },
      gcTime: 0,
      onSuccess: () => {
        setDraft(BLANK);
        return list.refetch();
      },
    }),
  );
  function submit(event: FormEvent) {
    event.preventDefault();
    save.mutate({ projectId, ...draft, kind: chosenKind });
  }
  return (
    <Section title={t('title')} description={t('description')}>
      <Loaded query={list}>
        {(variables) =>
          variables.length > 0 && (
            <List>
              {variables.map((variable) => (
                <Row
                  key={variable.name}
                  projectId={projectId}
                  {...variable}
                  onRemoved={list.refetch}
                />
              ))}
            </List>
          )
        }
      </Loaded>
      <form className="overflow-hidden rounded-lg border" onSubmit={submit}>
        <div className="grid gap-4 p-5 sm:grid-cols-2">
          <Field label={t('name')}>
            <Input
              required
              className="font-mono"
              placeholder="DATABASE_URL"
              value={draft.name}
              onChange={({ target }) => setDraft({ ...draft, name: target.value.trim() })}
            />
          </Field>
          <Field label={t('kind')} hint={t(isForServer ? 'serverHint' : `${draft.kind}Hint`)}>
            <Select
              value={chosenKind}
              disabled={isForServer}
              onChange={({ target }) =>
                setDraft({ ...draft, kind: target.value as Variable['kind'] })
              }
            >
              {(['secret', 'private', 'plain'] as const).map((kind) => (
                <option key={kind} value={kind}>
                  {t(kind)}
                </option>
              ))}
            </Select>
          </Field>
          <Field label={t('value')} className="sm:col-span-2">
            <Textarea
              rows={2}
              autoComplete="off"
              spellCheck={false}
              className="font-mono"
              value={draft.value}
              onChange={({ target }) => setDraft({ ...draft, value: target.value })}
            />
          </Field>
          {save.error && (
            <div className="sm:col-span-2">
              <ErrorNotice error={save.error} />
            </div>
          )}
        </div>
        <div className="flex justify-end border-t bg-subtle px-5 py-2.5">
          <Button type="submit" busy={save.isPending}>
            {t(list.data?.some(({ name }) => name === draft.name) ? 'replace' : 'add')}
          </Button>
        </div>
      </form>
    </Section>
  );
}
