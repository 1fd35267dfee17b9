import { useMutation } from '@tanstack/react-query';
import { Pencil, Pin, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { toast } from 'sonner';
import { type Lesson, MAX_MEMORY_CHARACTERS, MEMORY_KINDS } from '@/server/model/settings/memory';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { Select, Textarea } from '../ui/field';
import { Link } from '../ui/link';

export const kindText = defineText({
  fact: say('Fact', '项目事实'),
  feedback: say('Feedback', '反馈'),
  decision: say('Decision', '决策'),
  retrospective: say('Retrospective', '复盘'),
});

const text = defineText({
  kind: say('Kind', '类别'),
  words: say('What agents should know', '智能体应当知道的内容'),
  save: say('Save', '保存'),
  cancel: say('Cancel', '取消'),
  edit: say('Edit', '编辑'),
  pin: say('Pin', '置顶'),
  remove: say('Delete', '删除'),
  removed: say('The entry was deleted.', '已删除该条记忆。'),
  undo: say('Undo', '撤销'),
  accept: say('Accept', '采纳'),
  outside: say('From outside text; not used yet', '来自外部文本，尚未使用'),
  person: say('Written by {by}', '由 {by} 编写'),
  rejection: say('Sent back by {by}', '{by} 驳回时提出'),
  failure: say('A failed round', '一轮失败'),
  run: say('A finished run', '一次完成的运行'),
  agent: say('Noted by an agent', '由智能体记录'),
  more: say('and {count} more', '另有 {count} 个来源'),
});

const SOURCES_SHOWN = 3;
const UNDO_FOR_MS = 15_000;

export function LessonForm({
  lesson,
  busy,
  onSave,
  onCancel,
}: {
  lesson?: Lesson;
  busy: boolean;
  onSave(lesson: Lesson): void;
  onCancel(): void;
}) {
  const t = useText(text);
  const kindName = useText(kindText);
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onSave(Object.fromEntries(new FormData(event.currentTarget)) as Lesson);
      }}
    >
      <Textarea
        autoFocus
        required
        name="text"
        aria-label={t('words')}
        placeholder={t('words')}
        maxLength={MAX_MEMORY_CHARACTERS}
        defaultValue={lesson?.text}
      />
      <div className="flex gap-2">
        <Select name="kind" aria-label={t('kind')} defaultValue={lesson?.kind} className="mr-auto">
          {MEMORY_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {kindName(kind)}
            </option>
          ))}
        </Select>
        <Button variant="ghost" onClick={onCancel}>
          {t('cancel')}
        </Button>
        <Button type="submit" variant="primary" busy={busy}>
          {t('save')}
        </Button>
      </div>
    </form>
  );
}

export function MemoryEntry({
  projectId,
  entry,
  editable,
  refresh,
}: {
  projectId: string;
  entry: Outputs['memory']['list'][number];
  editable: boolean;
  refresh(): unknown;
}) {
  const t = useText(text);
  const kindName = useText(kindText);
  const trpc = useTRPC();
  const [editing, setEditing] = useState(false);
  const change = useMutation(
    trpc.memory.change.mutationOptions({
      onSuccess: async () => {
        await refresh();
        setEditing(false);
      },
    }),
  );
  const { id, kind, pinned, accepted, sources } = entry;
  const restore = useMutation(trpc.memory.restore.mutationOptions());
  function offerUndo(): void {
    const action = { label: t('undo'), onClick: () => restore.mutate({ projectId, id }) };
    toast(t('removed'), { action, duration: UNDO_FOR_MS });
  }
  const remove = useMutation(trpc.memory.remove.mutationOptions({ onSuccess: offerUndo }));
  if (editing) {
    return (
      <li className="p-4">
        <LessonForm
          lesson={entry}
          busy={change.isPending}
          onSave={(lesson) => change.mutate({ projectId, id, ...lesson })}
          onCancel={() => setEditing(false)}
        />
      </li>
    );
  }
  return (
    <li className="flex flex-wrap items-start gap-3 px-4 py-3">
      <div className="flex min-w-0 flex-1 basis-64 flex-col gap-1.5">
        <p className="wrap-anywhere whitespace-pre-wrap">{entry.text}</p>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted">
          <Badge>{kindName(kind)}</Badge>
          {!accepted && <Badge tone="warn">{t('outside')}</Badge>}
          {sources.slice(-SOURCES_SHOWN).map(({ cause, by = '', runId, runTitle }, index) => (
            <span key={index} className="max-w-full truncate">
              {t(cause, { by })}
              {runId && (
                <>
                  {' '}
                  ·{' '}
                  <Link className="underline" href={routes.run(runId)}>
                    {runTitle}
                  </Link>
                </>
              )}
            </span>
          ))}
          {sources.length > SOURCES_SHOWN && (
            <span>{t('more', { count: sources.length - SOURCES_SHOWN })}</span>
          )}
        </div>
      </div>
      {editable && (
        <div className="flex items-center gap-1">
          {!accepted && (
            <Button size="small" onClick={() => change.mutate({ projectId, id, accepted: true })}>
              {t('accept')}
            </Button>
          )}
          <IconButton
            label={t('pin')}
            aria-pressed={pinned}
            onClick={() => change.mutate({ projectId, id, pinned: !pinned })}
          >
            <Pin />
          </IconButton>
          <IconButton label={t('edit')} onClick={() => setEditing(true)}>
            <Pencil />
          </IconButton>
          <IconButton
            label={t('remove')}
            busy={remove.isPending}
            onClick={() => remove.mutate({ projectId, id })}
          >
            <Trash2 />
          </IconButton>
        </div>
      )}
    </li>
  );
}
