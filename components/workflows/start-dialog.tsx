import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import type { Field as InputField } from '@/server/model/definitions/fields';
import { asText } from '@/server/text/expressions/references';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';
import { Checkbox, Field, Input, Textarea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

const text = defineText({
  start: ['Start', '启动'],
  title: ['Start {name}', '启动 {name}'],
  run: ['Start run', '开始运行'],
  lines: ['One to a line.', '每行一项。'],
  data: ['As JSON or YAML.', '使用 JSON 或 YAML 格式。'],
});

const LINES = 'list[string]';

function Control({
  field: { name, type, description, required, default: fallback },
}: {
  field: InputField;
}) {
  const t = useText(text);
  if (type === 'bool') {
    return (
      <Checkbox name={name} label={name} hint={description} defaultChecked={fallback === true} />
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
    <Field label={name} hint={hint}>
      {type === 'number' ? (
        <Input type="number" step="any" {...props} />
      ) : (
        <Textarea rows={2} {...props} />
      )}
    </Field>
  );
}

/** An empty field is left out. The server reads the rest by their types. */
function paramsIn(form: FormData, inputs: InputField[]): Record<string, unknown> {
  const entries = inputs.flatMap(({ name, type }): [string, unknown][] => {
    const value = String(form.get(name) ?? '');
    if (type === 'bool') return [[name, form.has(name)]];
    return value ? [[name, type === LINES ? value.split(/\r?\n/).filter(Boolean) : value]] : [];
  });
  return Object.fromEntries(entries);
}

export function StartDialog({
  projectId,
  name,
  description,
  inputs,
}: {
  projectId: string;
  name: string;
  description: string;
  inputs: InputField[];
}) {
  const t = useText(text);
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const start = useMutation(
    useTRPC().runs.start.mutationOptions({
      meta: { quiet: true },
      onSuccess: ({ id }) => router.push(routes.run(id)),
    }),
  );
  return (
    <>
      <Button size="small" aria-label={t('title', { name })} onClick={() => setOpen(true)}>
        <Play />
        {t('start')}
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title={t('title', { name })}
        description={description}
      >
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            start.mutate({
              projectId,
              workflow: name,
              params: paramsIn(new FormData(event.currentTarget), inputs),
            });
          }}
        >
          {inputs.map((field) => (
            <Control key={field.name} field={field} />
          ))}
          <ErrorNotice error={start.error} />
          <DialogActions>
            <Button type="submit" variant="primary" busy={start.isPending || start.isSuccess}>
              <Play />
              {t('run')}
            </Button>
          </DialogActions>
        </form>
      </Dialog>
    </>
  );
}
