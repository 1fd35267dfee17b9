import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { Input } from '../ui/field';
import { Notice } from '../ui/notice';

const text = defineText({
  failing: say(
    '{count, plural, one {# test already fails} other {# tests already fail}} on {branch}. Only new failures count.',
    '{count} 个测试在 {branch} 上已经失败。只有新的失败才计入结果。',
  ),
  keys: say('The work needs these keys', '需要以下密钥'),
  keysHint: say(
    'Use test keys: agents and checks get them. Without one, a story may stop and ask.',
    '请使用测试密钥：智能体和检查都会用到它们。缺少密钥时，故事可能会停下来提问。',
  ),
  askAdmin: say('Ask an admin to add: {names}', '请管理员添加：{names}'),
  save: say('Save', '保存'),
  more: say('and {count} more', '另有 {count} 个'),
});

const NAMES_SHOWN = 12;

function KeyForm({
  projectId,
  name,
  onSaved,
}: {
  projectId: string;
  name: string;
  onSaved(): void;
}) {
  const t = useText(text);
  const [value, setValue] = useState('');
  const save = useMutation(useTRPC().variables.set.mutationOptions({ onSuccess: onSaved }));
  return (
    <form
      aria-label={name}
      className="mt-2 flex flex-wrap items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ projectId, name, value, kind: 'secret' });
      }}
    >
      <label className="flex min-w-0 flex-1 basis-64 flex-wrap items-center gap-2 font-mono text-xs sm:max-w-xl">
        {name}
        <Input
          type="password"
          required
          className="flex-1 basis-40"
          value={value}
          onChange={({ target }) => setValue(target.value)}
        />
      </label>
      <Button type="submit" busy={save.isPending}>
        {t('save')}
      </Button>
    </form>
  );
}

export const useReadiness = (runId: string) =>
  useQuery(useTRPC().repository.readiness.queryOptions({ runId }, { meta: { live: true } }));

/**
 * What a person should know about the repository before approving a plan. Shows nothing when all is
 * well.
 */
export function Readiness({ run, className }: { run: Run; className?: string }) {
  const t = useText(text);
  const show = useMessage();
  const may = useMay();
  const { data, refetch } = useReadiness(run.id);
  if (!data) return null;
  const failing = data.checks.flatMap((check) => (check.mustFix ? [] : check.failing));
  return (
    <div className={cn('flex flex-col gap-2 empty:hidden', className)}>
      {failing.length > 0 && (
        <Notice
          tone="warn"
          title={t('failing', { count: failing.length, branch: data.baseBranch })}
        >
          <ul className="mt-1 font-mono text-xs/5">
            {failing.slice(0, NAMES_SHOWN).map((name, index) => (
              <li key={index}>{name}</li>
            ))}
            {failing.length > NAMES_SHOWN && (
              <li>{t('more', { count: failing.length - NAMES_SHOWN })}</li>
            )}
          </ul>
        </Notice>
      )}
      {data.missingKeys.length > 0 && (
        <Notice tone="accent" title={t('keys')}>
          <p>{t('keysHint')}</p>
          {may('admin', run.project.id) ? (
            data.missingKeys.map((name) => (
              <KeyForm
                key={name}
                projectId={run.project.id}
                name={name}
                onSaved={() => void refetch()}
              />
            ))
          ) : (
            <p className="mt-1">{t('askAdmin', { names: data.missingKeys.join(', ') })}</p>
          )}
        </Notice>
      )}
      {data.notices.map((notice, index) => (
        <Notice key={index}>{show(notice)}</Notice>
      ))}
    </div>
  );
}
