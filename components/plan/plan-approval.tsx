import { type ReactNode, useState } from 'react';
import { hasChecks } from '@/server/model/run/baseline';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import type { RunRequest } from '../lib/trpc';
import { Beside } from '../review/beside';
import { GateLayout } from '../review/gate-layout';
import { fromDraft, toDraft } from '../settings/commands-draft';
import { CommandsEditor } from '../settings/commands-editor';
import { useMayInRun } from '../team/rights';
import { Checkbox } from '../ui/field';

const text = defineText({
  commands: say('Commands that you approve with it', '将一并批准的命令'),
  below: say('Approving also approves the commands below.', '批准即同时批准下方的命令。'),
  without: say('Go on without checks', '不做检查，继续运行'),
  withoutHint: say(
    'The harness then cannot prove that a story works.',
    '这样将无法证明故事确实可用。',
  ),
});

interface PlanApprovalProps {
  runId: string;
  request: RunRequest;
  /** While what is on screen is not the version that the request names. */
  disabled: boolean;
  start?: ReactNode;
  /** Shown above the commands. */
  aside?: ReactNode;
  children: ReactNode;
}

export function PlanApproval({ children, aside, ...gate }: PlanApprovalProps) {
  const t = useText(text);
  const [draft, setDraft] = useState(() => gate.request.commands && toDraft(gate.request.commands));
  const [withoutChecks, setWithoutChecks] = useState(false);
  const mayDecide = useMayInRun(gate.runId);
  const commands = draft && fromDraft(draft);
  const editor = draft && commands && (
    <div className="flex flex-col gap-2" id="commands">
      <h2 className="font-medium text-muted">{t('commands')}</h2>
      <fieldset disabled={!mayDecide} className="flex min-w-0 flex-col gap-4 rounded-lg border p-4">
        <CommandsEditor draft={draft} onChange={setDraft} />
        {!hasChecks(commands) && (
          <Checkbox
            label={t('without')}
            hint={t('withoutHint')}
            checked={withoutChecks}
            onChange={({ target }) => setWithoutChecks(target.checked)}
          />
        )}
      </fieldset>
    </div>
  );
  return (
    <GateLayout {...gate} approval={{ commands, withoutChecks }}>
      {editor && (
        <a href="#commands" className="-mt-2 self-start text-muted underline xl:hidden">
          {t('below')}
        </a>
      )}
      <Beside
        aside={
          <>
            {aside}
            {editor}
          </>
        }
      >
        {children}
      </Beside>
    </GateLayout>
  );
}
