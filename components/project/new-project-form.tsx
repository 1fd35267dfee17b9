import { useMutation } from '@tanstack/react-query';
import { Folder, Globe, Sparkle } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type FormEvent, useState } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPCClient } from '../lib/trpc';
import { Button } from '../ui/button';
import { Field, Input } from '../ui/field';
import { FileDrop } from '../ui/file-drop';
import { ErrorNotice } from '../ui/notice';
import { Segmented } from '../ui/segmented';

const text = defineText({
  source: say('Where the code is', '代码位置'),
  folder: say('Local folder', '本地文件夹'),
  url: say('Git URL', 'Git 地址'),
  empty: say('Empty repository', '空仓库'),
  folderLabel: say('Folder', '文件夹'),
  urlLabel: say('Repository URL', '仓库地址'),
  emptyLabel: say('New folder (optional)', '新文件夹（可选）'),
  folderHint: say(
    'The full path of a git repository on the server, or of one folder in it.',
    '服务器上 git 仓库（或其中某个文件夹）的完整路径。',
  ),
  urlHint: say(
    'Reached with the git credentials of the server.',
    '将使用服务器上的 git 凭据访问。',
  ),
  emptyHint: say(
    'Without one, the repository is made in the data folder.',
    '留空则在数据目录中创建仓库。',
  ),
  name: say('Name', '名称'),
  nameHint: say('By default, the name of the repository.', '默认使用仓库名。'),
  branch: say('Base branch', '基础分支'),
  branchHint: say('By default, the current one.', '默认使用当前分支。'),
  reference: say('Reference folder (optional)', '参考实现文件夹（可选）'),
  referenceHint: say(
    'An implementation that agents may read and learn from.',
    '可供智能体阅读和借鉴的实现。',
  ),
  instructions: say('AGENTS.md (optional)', 'AGENTS.md（可选）'),
  instructionsHint: say(
    'Your conventions, for a repository that has no such file.',
    '你的开发约定，适用于尚无此文件的仓库。',
  ),
  create: say('Create project', '创建项目'),
});

const SOURCES = [
  { value: 'folder', icon: <Folder />, example: '/home/you/app' },
  { value: 'url', icon: <Globe />, example: 'git@example.com:team/app.git' },
  { value: 'empty', icon: <Sparkle />, example: '/home/you/new-app' },
] as const;

export function NewProjectForm() {
  const t = useText(text);
  const client = useTRPCClient();
  const router = useRouter();
  const [source, setSource] = useState<(typeof SOURCES)[number]['value']>('folder');
  const [instructions, setInstructions] = useState<File>();
  const add = useMutation({
    meta: { quiet: true },
    async mutationFn(form: FormData) {
      const [location, name, baseBranch, reference] = [
        'location',
        'name',
        'baseBranch',
        'reference',
      ].map((key) => String(form.get(key)).trim() || undefined);
      return client.projects.add.mutate({
        source: source === 'empty' ? 'empty' : 'existing',
        onlyNew: true,
        location,
        name,
        baseBranch,
        reference,
        instructions: await instructions?.text(),
      });
    },
    onSuccess: ({ id }) => router.push(routes.project(id)),
  });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    add.mutate(new FormData(event.currentTarget));
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-5 rounded-lg border p-5">
      <Segmented
        label={t('source')}
        value={source}
        onChange={setSource}
        options={SOURCES.map(({ value, icon }) => ({
          value,
          label: (
            <>
              {icon}
              {t(value)}
            </>
          ),
        }))}
      />
      <Field label={t(`${source}Label`)} hint={t(`${source}Hint`)}>
        <Input
          name="location"
          required={source !== 'empty'}
          spellCheck={false}
          className="font-mono"
          placeholder={SOURCES.find(({ value }) => value === source)?.example}
        />
      </Field>
      <div className="grid gap-5 sm:grid-cols-2">
        <Field label={t('name')} hint={source === 'empty' ? undefined : t('nameHint')}>
          <Input name="name" maxLength={120} required={source === 'empty'} />
        </Field>
        <Field label={t('branch')} hint={source === 'empty' ? undefined : t('branchHint')}>
          <Input
            name="baseBranch"
            spellCheck={false}
            className="font-mono"
            placeholder={source === 'empty' ? 'main' : undefined}
          />
        </Field>
        <Field label={t('reference')} hint={t('referenceHint')}>
          <Input name="reference" spellCheck={false} className="font-mono" />
        </Field>
        <Field label={t('instructions')} hint={t('instructionsHint')}>
          <FileDrop
            accept=".md,.txt"
            file={instructions}
            onChange={setInstructions}
            className="h-8"
          />
        </Field>
      </div>
      <ErrorNotice error={add.error} />
      <Button
        type="submit"
        variant="primary"
        className="self-end"
        busy={add.isPending || add.isSuccess}
      >
        {t('create')}
      </Button>
    </form>
  );
}
