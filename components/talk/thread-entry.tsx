import { lastSegment } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { personName } from '@/server/text/person-name';
import { Markdown } from '../content/markdown';
import { useFormat } from '../lib/format';
import { useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Outputs } from '../lib/trpc';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { StatusIcon } from '../ui/status';
import { Ago } from '../ui/time';
import { Speech, Words } from './speech';

const text = defineText({
  agent: say('{step} agent', '{step}智能体'),
  messaged: say('to the agent at work', '发给工作中的智能体'),
  answered: say('answered', '作了回答'),
  rejected: say('sent it back', '予以驳回'),
  retried: say('asked for another try', '要求重试'),
  storyAsked: say('asked', '提问'),
  agentAsked: say('asked', '提问'),
  agentReplied: say('replied', '回复'),
  conversation: say('from a copy of its conversation', '依据其对话的副本'),
  documents: say("from the story's documents", '依据故事的文档'),
  tokens: say('{count} tokens', '{count} token'),
  noCost: say('no cost reported', '未报告费用'),
  writing: say('Working out an answer…', '正在作答…'),
  failed: say('It could not answer', '未能回答'),
  details: say('Details', '详情'),
});

export type Entry = Outputs['steering']['thread'][number];

function useAgentName(): (path: string) => string {
  const t = useText(text);
  const stepName = useStepName();
  return (path) => t('agent', { step: stepName(lastSegment(path)) });
}

function Answer({ answer }: Extract<Entry, { kind: 'storyAsked' }>) {
  const t = useText(text);
  const show = useMessage();
  const format = useFormat();
  const { runId, step = '', text: words, failure, source, usage } = answer;
  const facts = [
    t(source),
    usage.tokens && t('tokens', { count: format.compact(usage.tokens) }),
    usage.costUsd === null ? t('noCost') : format.dollars(usage.costUsd),
  ];
  const isOver = words !== undefined || failure;
  return (
    <Speech isAgent who={useAgentName()(step)} detail={isOver && facts.filter(Boolean).join(' · ')}>
      {words && <Markdown>{words}</Markdown>}
      {failure && (
        <Notice
          tone="warn"
          title={t('failed')}
          actions={
            <Link href={routes.run(runId)} className="underline">
              {t('details')}
            </Link>
          }
        >
          {show(failure)}
        </Notice>
      )}
      {!isOver && (
        <p role="status" className="flex items-center gap-2 text-muted">
          <StatusIcon status="running" />
          {t('writing')}
        </p>
      )}
    </Speech>
  );
}

export function ThreadEntry({ entry }: { entry: Entry }) {
  const t = useText(text);
  const show = useMessage();
  const agentName = useAgentName();
  const detail = (
    <span>
      {t(entry.kind)} · <Ago at={entry.at} />
    </span>
  );
  if (!('by' in entry)) {
    return (
      <Speech isAgent who={agentName(entry.path)} detail={detail}>
        <Markdown>{entry.text}</Markdown>
      </Speech>
    );
  }
  return (
    <>
      <Speech who={show(personName(entry.by))} detail={detail}>
        <Words>{entry.text}</Words>
      </Speech>
      {entry.kind === 'storyAsked' && <Answer {...entry} />}
    </>
  );
}
