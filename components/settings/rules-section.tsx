import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Rule } from '@/server/model/definitions/permissions';
import { say } from '@/server/text/message';
import { linesOf } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { Button, IconButton } from '../ui/button';
import { Field, Input, Select, Textarea } from '../ui/field';
import { type SectionProps, SettingsForm } from './settings-form';

const text = defineText({
  title: say('Rules', '规则'),
  description: say(
    "Your own commands that judge an agent's work. Exit status 2 blocks it, and the agent is told why.",
    '由你提供、用于判定智能体工作的命令。退出码为 2 时将拦下改动，并把原因告知智能体。',
  ),
  rule: say('Rule {number}', '规则 {number}'),
  name: say('Name', '名称'),
  when: say('When', '时机'),
  before_write: say('Before each write', '每次写入之前'),
  after_step: say('After each step', '每个步骤之后'),
  run: say('Command', '命令'),
  paths: say('Only for these paths', '仅限这些路径'),
  allPaths: say('One a line; blank for all', '每行一个，留空表示全部'),
  add: say('Add a rule', '添加规则'),
  remove: say('Remove rule {number}', '删除规则 {number}'),
});

type Draft = Omit<Rule, 'paths'> & { paths: string };

export function RulesSection({ project, setup }: SectionProps) {
  const t = useText(text);
  const [drafts, setDrafts] = useState<Draft[]>(
    (setup.settings.rules ?? []).map((rule) => ({ ...rule, paths: rule.paths?.join('\n') ?? '' })),
  );
  const rules = drafts.map(({ paths, ...rule }) => ({
    ...rule,
    paths: paths.trim() ? linesOf(paths) : undefined,
  }));
  return (
    <SettingsForm
      project={project}
      title={t('title')}
      description={t('description')}
      changes={{ config: { rules } }}
    >
      {drafts.map((draft, index) => {
        const bind = (key: 'name' | 'when' | 'run' | 'paths') => ({
          value: draft[key],
          onChange: ({ target }: { target: { value: string } }) =>
            setDrafts(drafts.with(index, { ...draft, [key]: target.value })),
        });
        return (
          <div
            key={index}
            role="group"
            aria-label={t('rule', { number: index + 1 })}
            className="flex gap-2 border-b pb-4"
          >
            <div className="grid min-w-0 flex-1 gap-3 sm:grid-cols-[2fr_1fr]">
              <Field label={t('name')}>
                <Input required {...bind('name')} />
              </Field>
              <Field label={t('when')}>
                <Select {...bind('when')}>
                  {(['before_write', 'after_step'] as const).map((when) => (
                    <option key={when} value={when}>
                      {t(when)}
                    </option>
                  ))}
                </Select>
              </Field>
              <Field label={t('run')}>
                <Input
                  required
                  className="font-mono"
                  spellCheck={false}
                  placeholder="node ./layering.mjs src/ui src/data"
                  {...bind('run')}
                />
              </Field>
              <Field label={t('paths')}>
                <Textarea
                  rows={1}
                  className="field-sizing-content py-[5px] font-mono"
                  spellCheck={false}
                  placeholder={t('allPaths')}
                  {...bind('paths')}
                />
              </Field>
            </div>
            <IconButton
              label={t('remove', { number: index + 1 })}
              className="mt-7"
              onClick={() => setDrafts(drafts.toSpliced(index, 1))}
            >
              <Trash2 />
            </IconButton>
          </div>
        );
      })}
      <Button
        size="small"
        className="self-start"
        onClick={() => setDrafts([...drafts, { name: '', when: 'after_step', run: '', paths: '' }])}
      >
        <Plus />
        {t('add')}
      </Button>
    </SettingsForm>
  );
}
