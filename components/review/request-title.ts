import { useStepName } from '../lib/names';
import { defineText, useText } from '../lib/text';
import type { RunRequest } from '../lib/trpc';

const text = defineText({
  plan: ['Review the plan', '审批计划'],
  design: ['Review the design', '审批设计'],
  delivery: ['Review the delivery', '审批交付'],
  step: ['Review: {step}', '审批：{step}'],
  question: ['An agent has a question', '智能体有一个问题'],
});

const BY_SKILL = new Map<string | undefined, 'plan' | 'design' | 'delivery'>([
  ['story-splitter', 'plan'],
  ['designer', 'design'],
  ['design-reviewer', 'design'],
  ['run-report', 'delivery'],
]);

export function useRequestTitle(): (request: RunRequest) => string {
  const t = useText(text);
  const stepName = useStepName();
  return ({ kind, skill, step }) =>
    kind === 'question'
      ? t('question')
      : t(BY_SKILL.get(skill) ?? 'step', { step: stepName(step) });
}
