import { Eye } from 'lucide-react';
import type { Step } from '@/server/model/definitions/workflow';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { StepGraph } from './step-graph';

const text = defineText({
  steps: say('Steps of {name}', '{name} 的步骤'),
  group: say('{count, plural, one {# step} other {# steps}}', '{count} 个步骤'),
  each: say('For each item of {name}', '{name} 的每一项'),
  gate: say('Gate', '审批点'),
});

/** A workflow as it is written, with each group drawn below the steps around it. */
export function WorkflowGraph({ name, steps }: { name: string; steps: Step[] }) {
  const t = useText(text);
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <StepGraph
        label={t('steps', { name })}
        nodes={steps.map((step) => ({ ...step, dependsOn: step.depends_on }))}
      >
        {({ id, skill, steps: inner, human_review, when }) => (
          <span title={typeof when === 'string' ? `when: ${when}` : undefined}>
            <span className="flex items-center gap-1.5 font-medium">
              <span className="truncate">{id}</span>
              {human_review && (
                <Eye role="img" aria-label={t('gate')} className="size-3.5 text-warn" />
              )}
            </span>
            <span className="truncate text-xs text-muted">
              {skill ?? t('group', { count: inner?.length ?? 0 })}
            </span>
          </span>
        )}
      </StepGraph>
      {steps.map(
        ({ id, steps: inner, for_each }) =>
          inner && (
            <div key={id} className="flex min-w-0 flex-col gap-2 border-l-2 pl-3">
              <p className="text-xs text-muted">{t(for_each ? 'each' : 'steps', { name: id })}</p>
              <WorkflowGraph name={id} steps={inner} />
            </div>
          ),
      )}
    </div>
  );
}
