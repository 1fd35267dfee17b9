import { useState } from 'react';
import { namesReviewers } from '@/server/model/people/review';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Switch } from '../ui/field';
import { type SectionProps, SettingsForm } from './settings-form';

const text = defineText({
  title: say('Gates', '审批点'),
  description: say('Where a run waits for a person.', '运行在哪些位置等待人工审批。'),
  plan: say('Review the plan', '审批计划'),
  planHint: say('Before any story is started.', '在任何故事开始之前。'),
  design: say('Review each design', '审批每份设计'),
  designHint: say('Before a story is coded.', '在故事编码之前。'),
  delivery: say('Review the delivery', '审批交付'),
  deliveryHint: say('Before the base branch moves.', '在基础分支变动之前。'),
  byReviewers: say('On for as long as it has reviewers.', '只要指定了审阅人，就保持开启。'),
});

export function GatesSection({ project, setup }: SectionProps) {
  const t = useText(text);
  const [gates, setGates] = useState(setup.settings.gates);
  const hasReviewers = (gate: string): boolean => namesReviewers(setup.settings.reviews?.[gate]);
  return (
    <SettingsForm
      project={project}
      title={t('title')}
      description={t('description')}
      changes={{ config: { gates } }}
    >
      {(['plan', 'design', 'delivery'] as const).map((gate) => (
        <Switch
          key={gate}
          label={t(gate)}
          hint={t(hasReviewers(gate) ? 'byReviewers' : `${gate}Hint`)}
          checked={gates[gate] || hasReviewers(gate)}
          disabled={hasReviewers(gate)}
          onCheckedChange={(on) => setGates({ ...gates, [gate]: on })}
        />
      ))}
    </SettingsForm>
  );
}
