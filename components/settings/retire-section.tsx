import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Dialog, DialogActions } from '../ui/dialog';
import { Field, Input } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import type { SectionProps } from './settings-form';

const text = defineText({
  title: say('Archive or delete', '归档或删除'),
  archive: say('Archive', '归档'),
  restore: say('Restore', '恢复'),
  archiveHint: say(
    'An archived project keeps its history, leaves the sidebar, and starts no run.',
    '归档的项目会保留历史记录，从侧边栏移除，且不再开始新的运行。',
  ),
  delete: say('Delete', '删除'),
  deleteHint: say(
    'Deleting removes its runs, logs, artifacts and undelivered work from this server. Your repository is not touched.',
    '删除会从本服务器移除其运行、日志、产物和未交付的成果。你的仓库不受影响。',
  ),
  confirmTitle: say('Delete {name}?', '删除 {name}？'),
  confirm: say('Type the name of the project to confirm', '请输入项目名称以确认'),
  forGood: say('Delete for good', '永久删除'),
});

const ROW = 'flex items-center justify-between gap-6 px-5 py-3 text-muted';

export function RetireSection({
  project: { id: projectId, name, archived },
}: Pick<SectionProps, 'project'>) {
  const t = useText(text);
  const trpc = useTRPC();
  const [typed, setTyped] = useState<string>();
  const archive = useMutation(trpc.upkeep.archive.mutationOptions());
  // A fresh page, since everything that was read about the project is gone.
  const remove = useMutation(
    trpc.upkeep.delete.mutationOptions({
      meta: { quiet: true },
      onSuccess: () => location.assign(routes.home),
    }),
  );
  return (
    <Section title={t('title')}>
      <List>
        <li className={ROW}>
          {t('archiveHint')}
          <Button
            className="text-ink"
            busy={archive.isPending}
            onClick={() => archive.mutate({ projectId, archived: !archived })}
          >
            {t(archived ? 'restore' : 'archive')}
          </Button>
        </li>
        <li className={ROW}>
          {t('deleteHint')}
          <Button variant="danger" onClick={() => setTyped('')}>
            {t('delete')}
          </Button>
        </li>
      </List>
      <Dialog
        open={typed !== undefined}
        onOpenChange={() => setTyped(undefined)}
        title={t('confirmTitle', { name })}
        description={t('deleteHint')}
      >
        <Field label={t('confirm')}>
          <Input
            value={typed ?? ''}
            placeholder={name}
            onChange={({ target }) => setTyped(target.value)}
          />
        </Field>
        <ErrorNotice error={remove.error} />
        <DialogActions>
          <Button
            variant="danger"
            disabled={typed?.trim() !== name}
            busy={remove.isPending}
            onClick={() => remove.mutate({ projectId })}
          >
            {t('forGood')}
          </Button>
        </DialogActions>
      </Dialog>
    </Section>
  );
}
