import { useMutation } from '@tanstack/react-query';
import { Wrench } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { fromDraft, toDraft } from '../settings/commands-draft';
import { CommandsEditor } from '../settings/commands-editor';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';
import { Checkbox } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

const text = defineText({
  open: say('Commands', '命令'),
  title: say("Correct this run's commands", '更正本次运行的命令'),
  description: say(
    'Designs and code are kept, and only checks rerun. Remove a check to go on without it.',
    '设计和代码都会保留，只重新执行检查。移除某项检查即可不再执行它。',
  ),
  mustFix: say(
    'The stories must make {name} pass, even where it already fails',
    '即使 {name} 原本就失败，故事也必须让它通过',
  ),
  save: say('Save and recheck', '保存并重新检查'),
});

function Correction({ run: { id: runId, settings }, onDone }: { run: Run; onDone(): void }) {
  const t = useText(text);
  const [draft, setDraft] = useState(() => toDraft(settings));
  const [mustFix, setMustFix] = useState(settings.must_fix ?? []);
  const correct = useMutation(
    useTRPC().repository.correct.mutationOptions({ meta: { quiet: true }, onSuccess: onDone }),
  );
  const typed = fromDraft(draft);
  const { checks = {} } = typed;
  const setup = typed.setup || null;
  const preview = typed.preview || null;
  const removed = Object.fromEntries(Object.keys(settings.checks).map((name) => [name, null]));
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        correct.mutate({
          runId,
          correction: {
            setup,
            preview,
            checks: { ...removed, ...checks },
            must_fix: mustFix.filter((name) => name in checks),
          },
        });
      }}
    >
      <CommandsEditor draft={draft} onChange={setDraft} />
      {Object.keys(checks).map((name) => (
        <Checkbox
          key={name}
          label={t('mustFix', { name })}
          checked={mustFix.includes(name)}
          onChange={({ target }) =>
            setMustFix(
              target.checked ? [...mustFix, name] : mustFix.filter((each) => each !== name),
            )
          }
        />
      ))}
      <ErrorNotice error={correct.error} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={correct.isPending}>
          {t('save')}
        </Button>
      </DialogActions>
    </form>
  );
}

export function CorrectCommands({ run }: { run: Run }) {
  const t = useText(text);
  const [open, setOpen] = useState(false);
  const may = useMay();
  if (!may('admin', run.project.id)) return null;
  // At the plan gate the commands are edited in the gate itself.
  if (
    run.status === 'done' ||
    run.status === 'cancelled' ||
    run.requests.some(({ commands }) => commands)
  ) {
    return null;
  }
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Wrench />
        <span className="max-sm:sr-only">{t('open')}</span>
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title={t('title')}
        description={t('description')}
        className="max-w-2xl"
      >
        <Correction run={run} onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
