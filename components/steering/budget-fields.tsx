import type { Budget } from '@/server/model/settings/limits';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Field, Input } from '../ui/field';

const text = defineText({
  run_usd: say('Dollars for the run', '每次运行的美元'),
  story_usd: say('Dollars for a story', '每个故事的美元'),
  step_usd: say('Dollars for a step', '每个步骤的美元'),
  run_tokens: say('Tokens for the run', '每次运行的 Token'),
  story_tokens: say('Tokens for a story', '每个故事的 Token'),
  step_tokens: say('Tokens for a step', '每个步骤的 Token'),
});

const KEYS = Object.keys(text) as (keyof Budget)[];

/**
 * `onChange` gets only what was changed, so that the rest keeps following the repository's
 * settings.
 */
export function BudgetFields({
  budget,
  onChange,
}: {
  budget: Budget;
  onChange(change: Partial<Budget>): void;
}) {
  const t = useText(text);
  return (
    <div className="grid grid-cols-2 gap-4 sm:grid-cols-3">
      {KEYS.map((key) => (
        <Field key={key} label={t(key)}>
          <Input
            type="number"
            required
            min={0.01}
            step="any"
            defaultValue={budget[key]}
            onChange={({ target }) => onChange({ [key]: Number(target.value) })}
          />
        </Field>
      ))}
    </div>
  );
}
