import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { Section } from '../ui/card';
import { Select } from '../ui/field';
import { Link } from '../ui/link';
import { Loaded } from '../ui/states';
import { type Status, StatusIcon, runStatus } from '../ui/status';
import { BarTable, type Column } from './bar-table';

const text = defineText({
  runs: say('Runs', '运行'),
  run: say('Run', '运行'),
  stories: say('Stories', '故事'),
  story: say('Story', '故事'),
  done: say('Stories done', '已完成的故事'),
  rounds: say('Rounds', '轮次'),
  meanRounds: say('Rounds for a story', '每个故事的轮次'),
  tested: say('Criteria tested', '已测试的标准'),
  tokens: say('Tokens', 'Token'),
  cost: say('Cost', '费用'),
  share: say('{part} of {whole}', '{part} / {whole}'),
});

type Runs = Outputs['insights']['project']['runs'];
type Figures = Pick<Runs[number], 'rounds' | 'tested' | 'criteria' | 'tokens' | 'costUsd'>;

const Name = ({ href, status, title }: { href: string; status: Status; title: string }) => (
  <Link href={href} title={title} className="flex items-center gap-1.5 hover:underline">
    <StatusIcon status={status} />
    <span className="truncate">{title}</span>
  </Link>
);

function useShare() {
  const t = useText(text);
  return <Row,>(title: string, of: (row: Row) => [part: number, whole: number]): Column<Row> => ({
    title,
    full: 1,
    value: (row) => (of(row)[1] > 0 ? of(row)[0] / of(row)[1] : null),
    format: (_, row) => t('share', { part: of(row)[0], whole: of(row)[1] }),
  });
}

function useColumns(rounds: 'rounds' | 'meanRounds'): Column<Figures>[] {
  const t = useText(text);
  const share = useShare();
  const { compact, dollars } = useFormat();
  return [
    { title: t(rounds), value: (row) => row.rounds, format: compact },
    share(t('tested'), (row) => [row.tested, row.criteria]),
    { title: t('tokens'), value: (row) => row.tokens, format: compact },
    { title: t('cost'), value: (row) => row.costUsd, format: dollars },
  ];
}

export function RunFigures({ runs }: { runs: Runs }) {
  const t = useText(text);
  const done = useShare()<Runs[number]>(t('done'), (run) => [run.done, run.stories]);
  return (
    <Section title={t('runs')}>
      <BarTable
        title={t('run')}
        rows={runs}
        name={({ id, title, status }) => (
          <Name href={routes.run(id)} status={runStatus(status)} title={title} />
        )}
        columns={[done, ...useColumns('meanRounds')]}
      />
    </Section>
  );
}

function StoryTable({ runId }: { runId: string }) {
  const t = useText(text);
  const columns = useColumns('rounds');
  return (
    <Loaded query={useQuery(useTRPC().insights.stories.queryOptions({ runId }))}>
      {(stories) => (
        <BarTable
          title={t('story')}
          rows={stories}
          name={({ id, path, title, status }) => (
            <Name href={routes.step(runId, path)} status={status} title={`${id} ${title}`} />
          )}
          columns={columns}
        />
      )}
    </Loaded>
  );
}

/** The stories of one run: at first, of the newest that has proven anything. */
export function StoryFigures({ runs }: { runs: Runs }) {
  const t = useText(text);
  const choices = runs.filter(({ stories }) => stories > 0);
  const [runId, choose] = useState(
    (choices.find(({ criteria }) => criteria > 0) ?? choices[0])?.id,
  );
  if (!runId) return null;
  const choice = (
    <Select
      aria-label={t('run')}
      className="w-64 truncate"
      value={runId}
      onChange={({ target }) => choose(target.value)}
    >
      {choices.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </Select>
  );
  return (
    <Section title={t('stories')} actions={choice}>
      <StoryTable runId={runId} />
    </Section>
  );
}
