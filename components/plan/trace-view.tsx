import { useQuery } from '@tanstack/react-query';
import { GitCommitHorizontal } from 'lucide-react';
import { useMemo } from 'react';
import { type Passage, needsStory } from '@/server/stories/passages';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { shortCommit } from '../lib/format';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { CriterionProof } from '../step/criterion-proof';
import { Badge, Code } from '../ui/badge';
import { List } from '../ui/card';
import { Link } from '../ui/link';
import { Loaded } from '../ui/states';
import { StatusIcon, criterionStatus } from '../ui/status';
import { PassageText } from './passage-text';
import { useShown } from './show-more';
import { type Prd, usePrd } from './use-plan';

const text = defineText({
  uncovered: say('No story covers this', '没有故事覆盖'),
  uncited: say('Cites no passage of the PRD', '未引用 PRD 的任何段落'),
});

type Trace = Outputs['plan']['trace'];

/** Neighbouring passages that the same stories cite, as one row. */
function groupPassages({ quotable, cited }: Prd): { passages: Passage[]; ids: string[] }[] {
  const groups: { passages: Passage[]; ids: string[] }[] = [];
  for (const [index, passage] of quotable.passages.entries()) {
    const ids = cited[index] ?? [];
    const last = groups.at(-1);
    if (ids.length === 0 && !needsStory(passage)) continue;
    if (last?.ids.join() === ids.join() && last.passages.length < 50) last.passages.push(passage);
    else groups.push({ passages: [passage], ids });
  }
  return groups;
}

function TracedStory({
  runId,
  traced: { story, path, status, commit, checked },
}: {
  runId: string;
  traced: Trace['stories'][number];
}) {
  return (
    <div className="flex flex-col gap-1.5">
      <Link href={routes.step(runId, path)} className="flex items-center gap-2 hover:underline">
        <StatusIcon status={status} />
        <Code className="shrink-0">{story.id}</Code>
        <span className="min-w-0 flex-1 font-medium wrap-anywhere">{story.title}</span>
        {commit && (
          <Code title={commit} className="flex shrink-0 items-center gap-1">
            <GitCommitHorizontal />
            {shortCommit(commit)}
          </Code>
        )}
      </Link>
      {checked.map(({ text: criterion, verdict }, index) => (
        <div key={index} className="flex gap-2 pl-6 wrap-anywhere">
          <StatusIcon status={criterionStatus(verdict)} className="mt-[3px] size-3.5" />
          <div className="min-w-0">
            <p>{criterion}</p>
            {verdict && <CriterionProof place={{ runId, path }} verdict={verdict} />}
          </div>
        </div>
      ))}
    </div>
  );
}

function Rows({ runId, trace, prd }: { runId: string; trace: Trace; prd: Prd }) {
  const t = useText(text);
  const byId = new Map(trace.stories.map((traced) => [traced.story.id, traced]));
  const citing = new Set(prd.cited.flat());
  const [shown, more] = useShown([
    ...groupPassages(prd),
    ...[...byId.keys()].filter((id) => !citing.has(id)).map((id) => ({ passages: [], ids: [id] })),
  ]);
  return (
    <div className="flex flex-col">
      <List>
        {shown.map(({ passages, ids }, index) => (
          <li
            key={index}
            className={cn(
              'grid gap-x-6 gap-y-3 p-3 md:grid-cols-2',
              ids.length === 0 && 'bg-warn-soft',
            )}
          >
            <div className="flex min-w-0 flex-col gap-1">
              {passages.length === 0 && <p className="text-muted">{t('uncited')}</p>}
              {passages.map((passage) => (
                <PassageText key={passage.line} passage={passage} files={prd.files} />
              ))}
            </div>
            <div className="flex min-w-0 flex-col gap-3">
              {ids.length === 0 && (
                <Badge tone="warn" className="self-start">
                  {t('uncovered')}
                </Badge>
              )}
              {ids
                .flatMap((id) => byId.get(id) ?? [])
                .map((traced) => (
                  <TracedStory key={traced.path} runId={runId} traced={traced} />
                ))}
            </div>
          </li>
        ))}
      </List>
      {more}
    </div>
  );
}

function Traced({ runId, trace }: { runId: string; trace: Trace }) {
  const stories = useMemo(() => trace.stories.map(({ story }) => story), [trace]);
  return (
    <Loaded query={usePrd(runId, trace.prd, stories)}>
      {(prd) => <Rows runId={runId} trace={trace} prd={prd} />}
    </Loaded>
  );
}

/** From each passage of the PRD to its stories, their criteria, the evidence and the commit. */
export function TraceView({ runId }: { runId: string }) {
  return (
    <Loaded
      query={useQuery(useTRPC().plan.trace.queryOptions({ runId }, { meta: { live: true } }))}
    >
      {(trace) => <Traced runId={runId} trace={trace} />}
    </Loaded>
  );
}
