import { useState } from 'react';
import type { Config } from '@/server/model/settings/settings';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type SectionProps, SettingsForm } from '../settings/settings-form';
import { Field, Input, Switch } from '../ui/field';
import { BudgetFields } from './budget-fields';

const text = defineText({
  title: say('Budgets and limits', '预算与限制'),
  hint: say('Work that reaches a budget waits for you.', '达到预算的工作会等待你处理。'),
  attempt_minutes: say('Minutes for an attempt', '每次尝试的分钟数'),
  bySkill: say('30, or as the skill says', '30，或按技能的设定'),
  silence_minutes: say('Minutes of silence', '静默的分钟数'),
  log_days: say('Days to keep logs', '日志保留天数'),
  stronger: say('Stronger model', '更强的模型'),
  strongerHint: say(
    'Gets two rounds at a failure that has come three times running, before the story is blocked.',
    '同一失败连续出现三轮后，由它再试两轮，然后故事才会受阻。',
  ),
  quota: say('Wait for a quota to reset', '等待额度重置'),
  quotaHint: say(
    'When this is off, a used-up quota waits for you.',
    '关闭后，额度用完时会等待你处理。',
  ),
});

const NUMBERS = ['attempt_minutes', 'silence_minutes', 'log_days'] as const;

export function BudgetSection({ project, setup: { settings } }: SectionProps) {
  const t = useText(text);
  const [config, setConfig] = useState<Config>({});
  const change = (fields: Config): void => setConfig({ ...config, ...fields });
  return (
    <SettingsForm project={project} title={t('title')} description={t('hint')} changes={{ config }}>
      <BudgetFields
        budget={settings.budget}
        onChange={(changed) =>
          change({ budget: { ...project.config.budget, ...config.budget, ...changed } })
        }
      />
      <div className="grid gap-4 sm:grid-cols-3">
        {NUMBERS.map((key) => (
          <Field key={key} label={t(key)}>
            <Input
              type="number"
              min={0.01}
              step="any"
              placeholder={key === 'attempt_minutes' ? t('bySkill') : undefined}
              defaultValue={settings[key]}
              onChange={({ target }) => change({ [key]: Number(target.value) || undefined })}
            />
          </Field>
        ))}
      </div>
      <Field label={t('stronger')} hint={t('strongerHint')}>
        <Input
          defaultValue={settings.stronger_model}
          onChange={({ target }) => change({ stronger_model: target.value.trim() || undefined })}
        />
      </Field>
      <Switch
        label={t('quota')}
        hint={t('quotaHint')}
        defaultChecked={settings.wait_for_quota}
        onCheckedChange={(wait_for_quota) => change({ wait_for_quota })}
      />
    </SettingsForm>
  );
}
