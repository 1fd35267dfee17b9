import { useState } from 'react';
import { DEFAULT_ASKED, DEFAULT_DENIED } from '@/server/model/definitions/permissions';
import { say } from '@/server/text/message';
import { linesOf } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { Field, Switch, Textarea } from '../ui/field';
import { type SectionProps, SettingsForm } from './settings-form';

const text = defineText({
  title: say('Permissions', '权限'),
  description: say(
    'Commands that no agent may run by itself, whatever its role allows.',
    '无论角色如何设置，智能体都不能自行运行的命令。',
  ),
  deny: say('Never run', '禁止运行'),
  ask: say("Run only with a person's yes", '需经人工同意'),
  hint: say('One a line, besides {defaults}.', '每行一条。已默认包含：{defaults}。'),
  wait: say('Wait for the answer', '等待人工答复'),
  waitHint: say(
    'The story pauses and asks under “Needs you”. When this is off, the command is refused and the agent goes on.',
    '故事会暂停，并在“待你处理”中询问。关闭时，命令将被拒绝，智能体继续工作。',
  ),
});

const DEFAULTS = { deny: DEFAULT_DENIED, ask: DEFAULT_ASKED };

export function PermissionsSection({ project, setup: { settings } }: SectionProps) {
  const t = useText(text);
  const { deny = [], ask = [], on_ask } = settings.permissions ?? {};
  const [typed, setTyped] = useState({ deny: deny.join('\n'), ask: ask.join('\n') });
  const [waits, setWaits] = useState(on_ask === 'wait');
  const permissions = {
    deny: linesOf(typed.deny),
    ask: linesOf(typed.ask),
    on_ask: waits ? 'wait' : 'refuse',
  } as const;
  return (
    <SettingsForm
      project={project}
      title={t('title')}
      description={t('description')}
      changes={{ config: { permissions } }}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        {(['deny', 'ask'] as const).map((key) => (
          <Field key={key} label={t(key)} hint={t('hint', { defaults: DEFAULTS[key].join(', ') })}>
            <Textarea
              className="font-mono"
              spellCheck={false}
              value={typed[key]}
              onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
            />
          </Field>
        ))}
      </div>
      <Switch label={t('wait')} hint={t('waitHint')} checked={waits} onCheckedChange={setWaits} />
    </SettingsForm>
  );
}
