import { useMutation, useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { ConfirmButton } from '../team/confirm-button';
import { RowForm } from '../team/form';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { Field, Input } from '../ui/field';
import { ErrorNotice, Notice } from '../ui/notice';

const text = defineText({
  title: say('Sign in to Claude', '登录 Claude'),
  description: say(
    'Paste an API key, or for a subscription the token that "claude setup-token" prints. It is kept encrypted on this machine, and no agent can read it.',
    '请粘贴 API 密钥；使用订阅时，请粘贴“claude setup-token”输出的令牌。它会加密保存在本机，任何智能体都无法读取。',
  ),
  credential: say('API key or subscription token', 'API 密钥或订阅令牌'),
  save: say('Save sign-in', '保存登录信息'),
  forget: say('Remove', '删除'),
  question: say('Remove the sign-in?', '删除登录信息？'),
  effect: say(
    "Claude's agents wait until there is another.",
    '在重新登录之前，Claude 智能体将暂停等待。',
  ),
});

/** For the owner. It is not shown where a saved sign-in would not be used. */
export function ModelSignIn() {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const status = useQuery(trpc.system.modelSignIn.queryOptions()).data;
  const save = useMutation(trpc.system.saveModelSignIn.mutationOptions({ meta: { quiet: true } }));
  const forget = useMutation(trpc.system.forgetModelSignIn.mutationOptions());
  if (!status?.runsAgents || status.isOverridden) return null;
  const remove = (
    <ConfirmButton
      label={t('forget')}
      question={t('question')}
      effect={t('effect')}
      onConfirm={() => forget.mutate()}
    />
  );
  return (
    <Section title={t('title')} description={t('description')}>
      {status.source === 'saved' && (
        <Notice tone="good" role="status" actions={remove}>
          {show(status.text)}
        </Notice>
      )}
      <RowForm
        onSend={(field, form) =>
          save.mutate({ secret: field('credential') }, { onSuccess: () => form.reset() })
        }
      >
        <Field label={t('credential')}>
          <Input required type="password" name="credential" placeholder="sk-ant-…" />
        </Field>
        <Button type="submit" busy={save.isPending}>
          {t('save')}
        </Button>
      </RowForm>
      <ErrorNotice error={save.error} />
    </Section>
  );
}
