import { defineText, useText } from '../lib/text';
import { Field, Input } from '../ui/field';
import { Segmented } from '../ui/segmented';

const text = defineText({
  label: ['Kind of work', '工作类型'],
  prd: ['Build a PRD', '实现 PRD'],
  features: ['Grow an app', '生成应用'],
  refactor: ['Migrate a module', '迁移模块'],
  featuresHint: [
    'One paragraph is enough. It becomes a list of features, each built and then verified in a browser.',
    '一段话就够了。它会被展开为功能列表，每项功能构建后都在浏览器中验证。',
  ],
  refactorHint: [
    'Describe the goal below. Tests pin the behaviour first, and you approve the design.',
    '请在下方描述目标。系统会先用测试固定现有行为，再由你批准设计。',
  ],
  module: ['Module', '模块'],
});

const WORKFLOWS = ['prd', 'features', 'refactor'] as const;

export interface Pipeline {
  workflow: (typeof WORKFLOWS)[number];
  params?: { module: string };
}

export function PipelineChoice({
  value: { workflow, params },
  onChange,
}: {
  value: Pipeline;
  onChange(value: Pipeline): void;
}) {
  const t = useText(text);
  return (
    <>
      <Segmented
        label={t('label')}
        value={workflow}
        options={WORKFLOWS.map((value) => ({ value, label: t(value) }))}
        onChange={(next) => onChange({ workflow: next })}
      />
      {workflow === 'features' && <p className="text-muted">{t('featuresHint')}</p>}
      {workflow === 'refactor' && (
        <Field label={t('module')} hint={t('refactorHint')}>
          <Input
            required
            placeholder="src/billing"
            value={params?.module ?? ''}
            onChange={({ target }) => onChange({ workflow, params: { module: target.value } })}
          />
        </Field>
      )}
    </>
  );
}
