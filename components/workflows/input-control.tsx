import type { WorkflowInput as InputField } from '@/server/model/definitions/fields';
import { asText } from '@/server/text/expressions/references';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { Checkbox, Field, Input, Textarea } from '../ui/field';

const text = defineText({
  lines: say('One to a line.', '每行一项。'),
  data: say('As JSON or YAML.', '使用 JSON 或 YAML 格式。'),
});

const LINES = 'list[string]';

export function InputControl({
  field: { name, title, type, description: words, required, default: fallback },
}: {
  field: InputField;
}) {
  const t = useText(text);
  const show = useMessage();
  const label = title ? show(title) : name;
  const description = typeof words === 'object' ? show(words) : words;
  if (type === 'bool') {
    return (
      <Checkbox name={name} label={label} hint={description} defaultChecked={fallback === true} />
    );
  }
  const defaultValue =
    type === LINES && Array.isArray(fallback) ? fallback.join('\n') : asText(fallback);
  const hint = [
    description,
    type === LINES ? t('lines') : type !== 'string' && type !== 'number' && t('data'),
  ]
    .filter(Boolean)
    .join(' ');
  const props = { name, required, defaultValue };
  return (
    <Field label={label} hint={hint}>
      {type === 'number' ? (
        <Input type="number" step="any" {...props} />
      ) : (
        <Textarea rows={2} {...props} />
      )}
    </Field>
  );
}

/** An empty field is left out. The server reads the rest by their types. */
export function paramsIn(form: FormData, inputs: InputField[]): Record<string, unknown> {
  const entries = inputs.flatMap(({ name, type }): [string, unknown][] => {
    const value = String(form.get(name) ?? '');
    if (type === 'bool') return [[name, form.has(name)]];
    return value ? [[name, type === LINES ? value.split(/\r?\n/).filter(Boolean) : value]] : [];
  });
  return Object.fromEntries(entries);
}
