'use client';

import { useQuery } from '@tanstack/react-query';
import { ChartBar } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { Section } from '../ui/card';
import { Link } from '../ui/link';
import { Segmented } from '../ui/segmented';
import { Empty, Loaded } from '../ui/states';
import { StatusIcon, runStatus } from '../ui/status';
import { BarTable } from './bar-table';

const text = defineText({
  title: say('Insights', '洞察'),
  empty: say('No runs to learn from yet', '还没有可供分析的运行'),
  agents: say('Agents', '智能体'),
  averages: say(
    'Averages for one step, over the latest {count, plural, one {run} other {# runs}}. A dash means that nothing was reported.',
    '最近 {count} 次运行中每个步骤的平均值。短横线表示没有数据。',
  ),
  by: say('Group by', '分组方式'),
  role: say('Role', '角色'),
  model: say('Model', '模型'),
  prompt: say('Prompt version', '提示词版本'),
  firstRound: say('First-round passes', '首轮通过率'),
  rounds: say('Rounds', '轮次'),
  tokens: say('Tokens', 'Token'),
  cost: say('Cost', '费用'),
  time: say('Time', '耗时'),
  scores: say('Scores', '评分'),
  how: say(
    'From 0 to 100, worked out from what the harness recorded. No model judges.',
    '0 到 100 分，根据系统记录的事实计算，不由模型评判。',
  ),
  run: say('Run', '运行'),
  outcome: say('Outcome', '结果'),
  process: say('Process', '过程'),
  style: say('Style', '规范'),
  efficiency: say('Efficiency', '效率'),
});

const DIMENSIONS = ['role', 'model', 'prompt'] as const;
const SCORES = ['outcome', 'process', 'style', 'efficiency'] as const;

function Charts({ runs, by }: Outputs['insights']['project']) {
  const t = useText(text);
  const { compact, dollars, duration } = useFormat();
  const [dimension, setDimension] = useState<(typeof DIMENSIONS)[number]>('role');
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
              {name} <span className="text-xs font-normal text-muted">×{steps}</span>
            </>
          )}
          columns={[
            {
              title: t('firstRound'),
              value: (row) => row.firstRound,
              format: (value) => `${value}%`,
              full: 100,
            },
            { title: t('rounds'), value: (row) => row.rounds, format: compact },
            { title: t('tokens'), value: (row) => row.tokens, format: compact },
            { title: t('cost'), value: (row) => row.costUsd, format: dollars },
            { title: t('time'), value: (row) => row.milliseconds, format: duration },
          ]}
        />
      </Section>
      <Section title={t('scores')} description={t('how')}>
        <BarTable
          title={t('run')}
          rows={runs}
          name={({ id, title, status }) => (
            <Link
              href={routes.run(id)}
              title={title}
              className="flex items-center gap-1.5 hover:underline"
            >
              <StatusIcon status={runStatus(status)} />
              <span className="truncate">{title}</span>
            </Link>
          )}
          columns={SCORES.map((score) => ({
            title: t(score),
            value: (run: (typeof runs)[number]) => run.scores[score],
            format: String,
            full: 100,
          }))}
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
