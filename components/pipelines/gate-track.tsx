import { useMutation } from '@tanstack/react-query';
import { RotateCcw } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { useMay } from '../team/rights';
import { TONES } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';
import { Field, Select, Textarea } from '../ui/field';
import { Link } from '../ui/link';
import { STATUSES, StatusIcon } from '../ui/status';

const text = defineText({
  track: say('Gates', '关卡'),
  notNeeded: say('Not needed', '无需执行'),
  restart: say('Restart from a gate', '从某个关卡重来'),
  why: say(
    'A new run starts there, on a branch of its own. It keeps the earlier gates, so they are not paid for again. This run stays as it is.',
    '将从该关卡开始一次新的运行，使用独立分支。之前的关卡会被沿用，不再重复花费。当前运行保持不变。',
  ),
  gate: say('Gate', '关卡'),
  note: say('Note for the agent (optional)', '给智能体的说明（可选）'),
  start: say('Start a new run', '开始新的运行'),
});

export function RestartFromGate({ run }: { run: Run }) {
  const t = useText(text);
  const show = useMessage();
  const router = useRouter();
  const may = useMay();
  const [open, setOpen] = useState(false);
  const restart = useMutation(
    useTRPC().pipelines.restart.mutationOptions({
      onSuccess: ({ id }) => {
        setOpen(false);
        return router.push(routes.run(id));
      },
    }),
  );
  const reached = run.track.filter((stage) => stage.reached);
  if (reached.length === 0 || !may('member', run.project.id)) return null;
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <RotateCcw />
        {t('restart')}
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title={t('restart')} description={t('why')}>
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            const form = new FormData(event.currentTarget);
            restart.mutate({
              runId: run.id,
              from: String(form.get('from')),
              note: String(form.get('note')),
            });
          }}
        >
          <Field label={t('gate')}>
            <Select name="from" defaultValue={reached.at(-1)?.from}>
              {reached.map(({ from, title }) => (
                <option key={from} value={from}>
                  {show(title)}
                </option>
              ))}
            </Select>
          </Field>
          <Field label={t('note')}>
            <Textarea name="note" />
          </Field>
          <DialogActions>
            <Button type="submit" variant="primary" busy={restart.isPending}>
              {t('start')}
            </Button>
          </DialogActions>
        </form>
      </Dialog>
    </>
  );
}

export function GateTrack({ run }: { run: Run }) {
  const t = useText(text);
  const show = useMessage();
  return (
    <ol aria-label={t('track')} className="flex flex-wrap gap-y-2 border-t px-2 py-3">
      {run.track.map(({ from, path, title, status, reached }, index) => (
        <li key={from} className="relative min-w-24 flex-1">
          {index > 0 && (
            <span
              aria-hidden
              className={cn(
                'absolute top-5 right-[calc(50%+1.25rem)] h-0.5 w-[calc(100%-2.5rem)] rounded max-md:hidden',
                reached ? 'bg-good' : 'bg-line-strong',
              )}
            />
          )}
          <Link
            href={routes.step(run.id, path)}
            className="flex flex-col items-center gap-0.5 rounded-md p-1 text-center hover:bg-hover"
          >
            <span
              aria-hidden
              className={cn(
                'mb-1 flex size-8 items-center justify-center rounded-full',
                TONES[STATUSES[status].tone],
              )}
            >
              <StatusIcon status={status} />
            </span>
            <span className="font-medium">{show(title)}</span>
            <span className="text-xs text-muted">
              {status === 'skipped' ? t('notNeeded') : show(STATUSES[status].word)}
            </span>
          </Link>
        </li>
      ))}
    </ol>
  );
}
