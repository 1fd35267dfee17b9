import { Plus, X } from 'lucide-react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Button, IconButton } from '../ui/button';
import { Field, Input } from '../ui/field';
import type { CommandsDraft } from './commands-draft';

const text = defineText({
  setup: say('Setup', '安装命令'),
  setupHint: say('Installs dependencies in a fresh checkout.', '在全新的检出中安装依赖。'),
  preview: say('Preview', '预览命令'),
  previewHint: say(
    'Serves the app on $PORT, for the validator’s browser.',
    '在 $PORT 上启动应用，供验证者的浏览器访问。',
  ),
  checks: say('Checks', '检查'),
  name: say('Name of check {number}', '检查 {number} 的名称'),
  command: say('Command of check {number}', '检查 {number} 的命令'),
  remove: say('Remove check {number}', '移除检查 {number}'),
  add: say('Add a check', '添加检查'),
});

const CODE = { className: 'font-mono text-xs', spellCheck: false, autoCapitalize: 'off' };

export function CommandsEditor({
  draft,
  onChange,
}: {
  draft: CommandsDraft;
  onChange(draft: CommandsDraft): void;
}) {
  const t = useText(text);
  const setChecks = (checks: CommandsDraft['checks']): void => onChange({ ...draft, checks });
  return (
    <div className="@container flex flex-col gap-4">
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="mb-1.5 font-medium">{t('checks')}</legend>
        {draft.checks.map((check, index) => (
          <div key={index} className="grid grid-cols-[6rem_1fr_auto] items-center gap-2">
            <Input
              {...CODE}
              aria-label={t('name', { number: index + 1 })}
              placeholder="test"
              value={check.name}
              onChange={({ target }) =>
                setChecks(draft.checks.with(index, { ...check, name: target.value }))
              }
            />
            <Input
              {...CODE}
              aria-label={t('command', { number: index + 1 })}
              value={check.command}
              onChange={({ target }) =>
                setChecks(draft.checks.with(index, { ...check, command: target.value }))
              }
            />
            <IconButton
              label={t('remove', { number: index + 1 })}
              onClick={() => setChecks(draft.checks.toSpliced(index, 1))}
            >
              <X />
            </IconButton>
          </div>
        ))}
        <Button
          size="small"
          className="self-start"
          onClick={() => setChecks([...draft.checks, { name: '', command: '' }])}
        >
          <Plus />
          {t('add')}
        </Button>
      </fieldset>
      <div className="grid gap-4 @lg:grid-cols-2">
        <Field label={t('setup')} hint={t('setupHint')}>
          <Input
            {...CODE}
            value={draft.setup}
            onChange={({ target }) => onChange({ ...draft, setup: target.value })}
          />
        </Field>
        <Field label={t('preview')} hint={t('previewHint')}>
          <Input
            {...CODE}
            value={draft.preview}
            onChange={({ target }) => onChange({ ...draft, preview: target.value })}
          />
        </Field>
      </div>
    </div>
  );
}
