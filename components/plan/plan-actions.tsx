import { useMutation } from '@tanstack/react-query';
import { Download, FileUp, ListTree } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { DocumentsField, NO_DOCUMENTS, toUploads } from '../intake/documents-field';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC, useTRPCClient } from '../lib/trpc';
import { ActDialog } from '../steering/act-dialog';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { ErrorNotice } from '../ui/notice';
import { DialogForm } from './dialog-form';
import { type Plan, planRoute } from './use-plan';

const text = defineText({
  plan: say('Plan', '计划'),
  export: say('Export', '导出'),
  discard: say('Discard changes', '放弃变更'),
  discardTitle: say('Discard every waiting change?', '放弃所有待处理的变更？'),
  discardHow: say(
    "This takes back everybody's edits and revisions that are not yet approved. They can be brought back until the plan next changes.",
    '这会撤回所有人尚未批准的修改和修订。在计划再次变化之前，可以将其恢复。',
  ),
  undoDiscard: say('Bring back discarded changes', '恢复已放弃的变更'),
  revise: say('Revise the PRD', '修订 PRD'),
  reviseHow: say(
    'Give the whole new version. Nothing changes until you approve the plan that comes of it.',
    '请提供完整的新版本。在你批准由此生成的计划之前，不会有任何改变。',
  ),
  propose: say('Propose a change', '生成变更'),
});

export function PlanLink({ run }: { run: Run }) {
  const t = useText(text);
  return (
    run.hasPlan && (
      <Button asChild>
        <Link href={planRoute(run.id)}>
          <ListTree />
          {t('plan')}
        </Link>
      </Button>
    )
  );
}

export const ExportLink = ({ run }: { run: Run }) => (
  <Button asChild>
    <a href={routes.file(run.id, 'export.zip')} download>
      <Download />
      <span className="max-sm:sr-only">{useText(text)('export')}</span>
    </a>
  </Button>
);

/** Discards the waiting changes, after asking, or brings back those that were discarded. */
export function DiscardButton({ runId, plan }: { runId: string; plan: Plan }) {
  const t = useText(text);
  const trpc = useTRPC();
  const [asked, setAsked] = useState<{ version?: string }>();
  const discard = useMutation(trpc.plan.discard.mutationOptions({ meta: { quiet: true } }));
  const undo = useMutation(trpc.plan.undoDiscard.mutationOptions());
  return (
    <ForMembers runId={runId}>
      {plan.canDiscard && (
        <Button
          variant="ghost"
          busy={discard.isPending}
          onClick={() => setAsked({ version: plan.version })}
        >
          {t('discard')}
        </Button>
      )}
      {plan.canUndoDiscard && (
        <Button variant="ghost" busy={undo.isPending} onClick={() => undo.mutate({ runId })}>
          {t('undoDiscard')}
        </Button>
      )}
      {asked && (
        <ActDialog
          title={t('discardTitle')}
          description={t('discardHow')}
          confirm={t('discard')}
          danger
          act={() => discard.mutateAsync({ runId, ...asked })}
          onClose={() => setAsked(undefined)}
        />
      )}
    </ForMembers>
  );
}

function ReviseDialog({ run, onClose }: { run: Run; onClose(): void }) {
  const t = useText(text);
  const client = useTRPCClient();
  const [documents, setDocuments] = useState(NO_DOCUMENTS);
  const revise = useMutation({
    meta: { quiet: true },
    mutationFn: async () =>
      client.plan.revise.mutate({ runId: run.id, ...(await toUploads(documents)) }),
  });
  return (
    <DialogForm
      title={t('revise')}
      description={t('reviseHow')}
      action={t('propose')}
      onSubmit={() =>
        revise.mutateAsync().then(
          () => true,
          () => false,
        )
      }
      onClose={onClose}
    >
      <DocumentsField
        projectId={run.project.id}
        value={documents}
        onChange={setDocuments}
        quiet={revise.isError}
      />
      <ErrorNotice error={revise.error} />
    </DialogForm>
  );
}

export function ReviseButton({ run }: { run: Run }) {
  const t = useText(text);
  const [open, setOpen] = useState(false);
  return (
    <>
      <ForMembers runId={run.id}>
        <Button onClick={() => setOpen(true)}>
          <FileUp />
          {t('revise')}
        </Button>
      </ForMembers>
      {open && <ReviseDialog run={run} onClose={() => setOpen(false)} />}
    </>
  );
}
