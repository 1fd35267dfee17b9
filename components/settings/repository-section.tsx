import { useState } from 'react';
import { DELIVERIES } from '@/server/model/settings/delivery';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { BranchSelect } from '../project/branch-select';
import { Field, Input, Select, Textarea } from '../ui/field';
import { type SectionProps, SettingsForm } from './settings-form';

const text = defineText({
  title: say('Repository', '仓库'),
  name: say('Name', '名称'),
  base: say('Base branch', '基础分支'),
  baseHint: say('For a run that names none.', '用于未指定基础分支的运行。'),
  reference: say('Reference folder', '参考实现文件夹'),
  delivery: say('Deliver by', '交付方式'),
  deliveryHint: say(
    'By default a pull request for a remote on GitHub, GitLab or Gitea, the run’s branch for any other remote, and the base branch for a folder.',
    '默认情况下，GitHub、GitLab 或 Gitea 上的远程仓库使用拉取请求，其他远程仓库仅交付运行分支，本地文件夹直接更新基础分支。',
  ),
  default: say('Default', '默认'),
  pull_request: say('Opening a pull request', '创建拉取请求'),
  branch: say("Leaving it on the run's branch", '仅交付运行分支'),
  base_branch: say('Moving {branch}', '直接更新 {branch}'),
  instructions: say('AGENTS.md', 'AGENTS.md'),
  instructionsHint: say(
    'Given to every agent while the repository has no AGENTS.md of its own.',
    '当仓库中没有 AGENTS.md 时，提供给每个智能体。',
  ),
});

export function RepositorySection({
  project,
  setup,
}: Pick<SectionProps, 'project'> & Partial<SectionProps>) {
  const t = useText(text);
  const [name, setName] = useState(project.name);
  const [baseBranch, setBaseBranch] = useState(project.baseBranch);
  const [reference, setReference] = useState(project.reference ?? '');
  const [instructions, setInstructions] = useState(project.instructions ?? '');
  const [delivery, setDelivery] = useState(project.config.delivery);
  const changes = {
    name,
    baseBranch,
    reference: reference.trim() || null,
    instructions: instructions || null,
    config: { delivery },
  };
  // What the repository's own file says is the default.
  const usual = project.config.delivery ? undefined : setup?.settings.delivery;
  return (
    <SettingsForm project={project} title={t('title')} changes={changes}>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t('name')}>
          <Input
            required
            maxLength={120}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
        <Field label={t('reference')}>
          <Input
            className="font-mono"
            spellCheck={false}
            value={reference}
            onChange={({ target }) => setReference(target.value)}
          />
        </Field>
        <Field label={t('base')} hint={t('baseHint')}>
          <BranchSelect
            projectId={project.id}
            current={project.baseBranch}
            onChange={({ target }) => setBaseBranch(target.value)}
          />
        </Field>
      </div>
      <Field label={t('delivery')} hint={t('deliveryHint')}>
        <Select
          className="sm:w-[calc(50%-0.5rem)]"
          value={delivery ?? ''}
          onChange={({ target }) => setDelivery(DELIVERIES.find((each) => each === target.value))}
        >
          <option value="">
            {t('default')}
            {usual && ` (${t(usual, { branch: project.baseBranch })})`}
          </option>
          {DELIVERIES.map((each) => (
            <option key={each} value={each}>
              {t(each, { branch: project.baseBranch })}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('instructions')} hint={t('instructionsHint')}>
        <Textarea
          className="font-mono"
          value={instructions}
          onChange={({ target }) => setInstructions(target.value)}
        />
      </Field>
    </SettingsForm>
  );
}
