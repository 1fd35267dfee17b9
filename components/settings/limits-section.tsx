import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Field, Input } from '../ui/field';
import { type SectionProps, SettingsForm } from './settings-form';

const text = defineText({
  title: say('Pace', '并发与轮次'),
  slots: say('Agents at once', '同时运行的智能体'),
  slotsHint: say('For each run.', '按每次运行计。'),
  max_rounds: say('Rounds for a story', '每个故事的轮次上限'),
  max_roundsHint: say('After these it is blocked.', '超过后故事将受阻。'),
  lookahead: say('Lookahead', '前瞻深度'),
  lookaheadHint: say(
    'How deep coding may build on stories that have not landed.',
    '编码最多可基于几层尚未合入的故事。',
  ),
});

const RANGES = { slots: { min: 1, max: 256 }, max_rounds: { min: 1 }, lookahead: { min: 0 } };
const KEYS = ['slots', 'max_rounds', 'lookahead'] as const;

export function LimitsSection({ project, setup }: SectionProps) {
  const t = useText(text);
  const [typed, setTyped] = useState<Partial<Record<(typeof KEYS)[number], string>>>({});
  const config = Object.fromEntries(
    Object.entries(typed).map(([key, value]) => [key, Number(value)]),
  );
  return (
    <SettingsForm project={project} title={t('title')} changes={{ config }}>
      <div className="grid gap-4 sm:grid-cols-3">
        {KEYS.map((key) => (
          <Field key={key} label={t(key)} hint={t(`${key}Hint`)}>
            <Input
              type="number"
              required
              {...RANGES[key]}
              value={typed[key] ?? setup.settings[key]}
              onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
            />
          </Field>
        ))}
      </div>
    </SettingsForm>
  );
}
