import { useState } from 'react';
import { spelledOut } from '@/server/model/run/command-request';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import type { RunRequest } from '../lib/trpc';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Input } from '../ui/field';
import { useDecide } from './decide';

const text = defineText({
  lead: say(
    'An agent asks to run this command. Allowing it grants exactly this one, once.',
    '智能体请求运行以下命令。允许后仅授权这一条命令，且仅限一次。',
  ),
  reason: say('Why not (optional)', '拒绝原因（可选）'),
  allow: say('Allow once', '允许一次'),
  refuse: say('Refuse', '拒绝'),
});

export function CommandRequest({
  runId,
  request,
  command,
}: {
  runId: string;
  request: RunRequest;
  command: string;
}) {
  const t = useText(text);
  const [reason, setReason] = useState('');
  const { busy, decide } = useDecide(runId, request);
  const answer = (words: string): void => decide({ kind: 'answered', text: words });
  return (
    <div className="flex flex-col gap-3">
      <p>{t('lead')}</p>
      <pre className="rounded-md border bg-subtle p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">
        {spelledOut(command)}
      </pre>
      <ForMembers runId={runId}>
        <div className="flex gap-2">
          <Input
            aria-label={t('reason')}
            placeholder={t('reason')}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <Button busy={busy} onClick={() => answer(`No. ${reason}`.trim())}>
            {t('refuse')}
          </Button>
          <Button variant="primary" busy={busy} onClick={() => answer('yes')}>
            {t('allow')}
          </Button>
        </div>
      </ForMembers>
    </div>
  );
}
