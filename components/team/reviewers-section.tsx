import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type SectionProps, SettingsForm } from '../settings/settings-form';
import { Field, Input } from '../ui/field';

const text = defineText({
  title: say('Reviewers', '审阅人'),
  description: say(
    'Name who decides a gate, by email, or ask for several approvals. Left empty, any one member decides.',
    '用邮箱指定由谁审批，或要求多人批准。留空则任意一名成员即可决定。',
  ),
  plan: say('Who reviews plans', '计划的审阅人'),
  design: say('Who reviews designs', '设计的审阅人'),
  delivery: say('Who reviews deliveries', '交付的审阅人'),
  anyone: say('Any member', '任意成员'),
  approvals: say('Approvals', '所需批准数'),
});

const GATES = ['plan', 'design', 'delivery'] as const;
const addressesIn = (list: string): string[] => list.split(/[\s,;，]+/).filter(Boolean);

export function ReviewersSection({ project, setup: { settings } }: SectionProps) {
  const t = useText(text);
  const [drafts, setDrafts] = useState(() =>
    GATES.map((gate) => ({
      gate,
      who: settings.reviews?.[gate]?.reviewers?.join(', ') ?? '',
      count: String(settings.reviews?.[gate]?.approvals ?? ''),
    })),
  );
  const change = (gate: string, fields: { who?: string; count?: string }): void =>
    setDrafts(drafts.map((draft) => (draft.gate === gate ? { ...draft, ...fields } : draft)));
  const rules = drafts.map(({ gate, who, count }) => [
    gate,
    {
      reviewers: addressesIn(who).length > 0 ? addressesIn(who) : undefined,
      approvals: Number(count) || undefined,
    },
  ]);
  return (
    <SettingsForm
      project={project}
      title={t('title')}
      description={t('description')}
      changes={{ config: { reviews: { ...settings.reviews, ...Object.fromEntries(rules) } } }}
    >
      {drafts.map(({ gate, who, count }) => (
        <div key={gate} className="flex gap-3">
          <Field label={t(gate)} className="flex-1">
            <Input
              placeholder={t('anyone')}
              value={who}
              onChange={({ target }) => change(gate, { who: target.value })}
            />
          </Field>
          <Field label={t('approvals')} className="w-24">
            <Input
              type="number"
              min={1}
              max={50}
              placeholder={String(addressesIn(who).length || 1)}
              value={count}
              onChange={({ target }) => change(gate, { count: target.value })}
            />
          </Field>
        </div>
      ))}
    </SettingsForm>
  );
}
