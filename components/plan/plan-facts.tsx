import { useMemo } from 'react';
import { say } from '@/server/text/message';
import { Notices } from '../intake/notices';
import { defineText, useText } from '../lib/text';
import { uncoveredIn } from './prd-pane';
import { shapeOf } from './shape';
import type { Plan, Prd } from './use-plan';

const text = defineText({
  critical: say('Critical path', '关键路径'),
  agents: say('Agents kept busy', '可同时工作的智能体'),
  width: say('Up to {widest}, about {average} on average', '最多 {widest} 个，平均约 {average} 个'),
  coverage: say('Coverage of the PRD', 'PRD 覆盖情况'),
  uncovered: say(
    '{count, plural, =0 {Every passage has a story} one {# passage has no story} other {# passages have no story}}',
    '{count, plural, =0 {每个段落都有对应的故事} other {# 个段落没有对应的故事}}',
  ),
});

export function PlanFacts({ plan: { stories, landed, notices }, prd }: { plan: Plan; prd?: Prd }) {
  const t = useText(text);
  const { criticalPath, widest, average } = useMemo(
    () => shapeOf(stories, new Set(landed)),
    [stories, landed],
  );
  const uncovered = prd ? uncoveredIn(prd).map((index) => prd.quotable.passages[index]?.text) : [];
  const facts = [
    [t('coverage'), prd ? t('uncovered', { count: uncovered.length }) : '…', uncovered[0]],
    [t('critical'), criticalPath.join(' → ') || '—'],
    [
      t('agents'),
      widest > 0 ? t('width', { widest, average: Math.round(average * 10) / 10 }) : '—',
    ],
  ];
  return (
    <>
      <Notices notices={notices} />
      <dl className="grid grid-cols-[repeat(auto-fit,minmax(12rem,1fr))] gap-x-6 gap-y-2 rounded-lg border px-4 py-3">
        {facts.map(([name, value, example]) => (
          <div key={name}>
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="line-clamp-2 font-medium wrap-anywhere">{value}</dd>
            {example && (
              <dd className="line-clamp-2 text-xs wrap-anywhere text-muted">“{example}”</dd>
            )}
          </div>
        ))}
      </dl>
    </>
  );
}
