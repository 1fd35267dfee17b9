'use client';

import { useQuery } from '@tanstack/react-query';
import { ChartBar } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useLanguage, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { Section } from '../ui/card';
import { Segmented } from '../ui/segmented';
import { Empty, Loaded } from '../ui/states';
import { BarTable } from './bar-table';
import { RoundFailures } from './round-failures';
import { RunFigures, StoryFigures } from './run-figures';

const text = defineText({
  title: say('Insights', '洞察'),
  empty: say('No runs to learn from yet', '还没有可供分析的运行'),
  agents: say('Agents', '智能体'),
  averages: say(
    'Over the latest {count, plural, one {run} other {# runs}}. Rounds, tokens, cost and time are averages for one step.',
    '基于最近 {count} 次运行。轮次、Token、费用和耗时为每个步骤的平均值。',
  ),
  by: say('Group by', '分组方式'),
  role: say('Role', '角色'),
  model: say('Model', '模型'),
  prompt: say('Prompt version', '提示词版本'),
  firstRound: say('First-round passes', '首轮通过率'),
  found: say('Faults found', '发现的问题'),
  rounds: say('Rounds', '轮次'),
  tokens: say('Tokens', 'Token'),
  cost: say('Cost', '费用'),
  time: say('Time', '耗时'),
});

const DIMENSIONS = ['role', 'model', 'prompt'] as const;

function Charts({ runs, failures, titles, by }: Outputs['insights']['project']) {
  const t = useText(text);
  const { compact, dollars, duration } = useFormat();
  const [dimension, setDimension] = useState<(typeof DIMENSIONS)[number]>('role');
  const language = useLanguage();
  // In English a role goes by the name that settings and files give it.
  const roleName = (name: string): string => (language === 'zh' && titles[name]?.zh) || name;
  if (runs.length === 0) return <Empty icon={<ChartBar />} title={t('empty')} />;
  const choice = (
    <Segmented
      label={t('by')}
      value={dimension}
      onChange={setDimension}
      options={DIMENSIONS.map((value) => ({ value, label: t(value) }))}
    />
  );
  return (
    <>
      <RunFigures runs={runs} />
      <StoryFigures runs={runs} />
      <RoundFailures failures={failures} />
      <Section
        title={t('agents')}
        description={t('averages', { count: runs.length })}
        actions={choice}
      >
        <BarTable
          title={t(dimension)}
          rows={by[dimension]}
          name={({ name, steps }) => (
            <>
              {roleName(name)} <span className="text-xs font-normal text-muted">×{steps}</span>
            </>
          )}
          columns={[
            {
              title: t('firstRound'),
              value: (row) => row.firstRound,
              format: (value) => `${value}%`,
              full: 100,
            },
            { title: t('found'), value: (row) => row.faultsFound, format: String },
            { title: t('rounds'), value: (row) => row.rounds, format: compact },
            { title: t('tokens'), value: (row) => row.tokens, format: compact },
            { title: t('cost'), value: (row) => row.costUsd, format: dollars },
            { title: t('time'), value: (row) => row.milliseconds, format: duration },
          ]}
        />
      </Section>
    </>
  );
}

function Insights({ projectId }: { projectId: string }) {
  return (
    <Loaded query={useQuery(useTRPC().insights.project.queryOptions({ projectId }))}>
      {(insight) => <Charts {...insight} />}
    </Loaded>
  );
}

export function InsightsPage() {
  return (
    <ProjectFrame title={useText(text)('title')}>
      {({ id }) => <Insights projectId={id} />}
    </ProjectFrame>
  );
}
