import { useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { StatusIcon } from '../ui/status';
import { suggestPair } from './agent-choices';

const text = defineText({
  list: say('Agents on this machine', '本机上的智能体'),
  suggestion: say(
    'Two vendors are at hand. For a second opinion, use {coder} as coder and {validator} as validator.',
    '本机有两家服务商可用。可让 {coder} 编码、{validator} 验证，以获得第二意见。',
  ),
  use: say('Use these', '采用'),
});

interface Props {
  projectId: string;
  /** The agents that the form names for these roles now. */
  coder: string;
  validator: string;
  onPair: (pair: NonNullable<ReturnType<typeof suggestPair>>) => void;
}

/** Which agents are installed and signed in, and how two of them could check each other. */
export function AgentsAtHand({ projectId, coder, validator, onPair }: Props) {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const { data: statuses = [] } = useQuery(
    trpc.system.agents.queryOptions({ projectId }, { staleTime: 60_000 }),
  );
  if (statuses.length === 0) return null;
  const pair = suggestPair(statuses, coder);
  const isNews = pair && coder === validator && pair.validator.agent !== validator;
  return (
    <>
      <ul aria-label={t('list')} className="grid gap-1.5 sm:grid-cols-2">
        {statuses.map(({ product, isReady, text: finding }) => (
          <li key={product} className="flex gap-2 wrap-anywhere">
            <StatusIcon status={isReady ? 'passed' : 'skipped'} className="mt-0.5" />
            {show(finding)}
          </li>
        ))}
      </ul>
      {isNews && (
        <Notice
          actions={
            <Button size="small" onClick={() => onPair(pair)}>
              {t('use')}
            </Button>
          }
        >
          {t('suggestion', { coder: pair.coder.agent, validator: pair.validator.agent })}
        </Notice>
      )}
    </>
  );
}
