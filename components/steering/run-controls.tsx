import { useMutation } from '@tanstack/react-query';
import { Ban, Ellipsis, GitBranch, PackageCheck, Pause, Wallet } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC, useTRPCClient } from '../lib/trpc';
import { BranchSelect } from '../project/branch-select';
import { useMayInRun } from '../team/rights';
import { Button, IconButton } from '../ui/button';
import { Field } from '../ui/field';
import { Menu, MenuItem } from '../ui/menu';
import { ActDialog } from './act-dialog';
import { BudgetDialog } from './budget-dialog';

const text = defineText({
  pause: say('Pause', '暂停'),
  more: say('More actions', '更多操作'),
  budget: say('Change the budget', '修改预算'),
  deliver: say('Deliver what has landed', '交付已合入的内容'),
  deliverHint: say(
    'The landed stories are put on top of {base} and checked, and then {base} moves to them. The rest of the run is not affected.',
    '已合入的故事将被放到 {base} 之上并通过检查，然后更新 {base}。运行的其余部分不受影响。',
  ),
  base: say('Change the base branch', '更改基础分支'),
  baseHint: say(
    "Only the run's own changes are carried onto the branch that you choose, and they are checked there.",
    '只有本次运行自己的改动会被带到你选择的分支上，并在那里接受检查。',
  ),
  branch: say('Base branch', '基础分支'),
  cancel: say('Cancel the run', '取消运行'),
  cancelHint: say(
    'Its agents stop, and it cannot be resumed. What has landed stays on {branch}, and nothing is deleted.',
    '智能体将停止，且无法再继续。已合入的内容保留在 {branch} 上，不会删除任何东西。',
  ),
});

export const isOver = ({ status, holds }: Run): boolean =>
  status === 'done' || holds.some(({ kind }) => kind === 'cancelled');

export function RunControls({ run }: { run: Run }) {
  const t = useText(text);
  const client = useTRPCClient();
  const [asking, setAsking] = useState<'budget' | 'base' | 'deliver' | 'cancel'>();
  const pause = useMutation(useTRPC().steering.pause.mutationOptions());
  const isAdmin = useMayInRun(run.id, 'admin');
  if (!useMayInRun(run.id)) return null;

  const runId = run.id;
  const isLive = !isOver(run);
  const onClose = () => setAsking(undefined);
  const canPause =
    isLive && run.status === 'running' && !run.holds.some(({ kind }) => kind === 'paused');
  return (
    <>
      {canPause && (
        <Button busy={pause.isPending} onClick={() => pause.mutate({ runId })}>
          <Pause />
          {t('pause')}
        </Button>
      )}
      {(isLive || run.deliverable) && (
        <Menu
          trigger={
            <IconButton label={t('more')} className="self-center">
              <Ellipsis />
            </IconButton>
          }
        >
          {isLive && (
            <MenuItem onSelect={() => setAsking('budget')}>
              <Wallet />
              {t('budget')}
            </MenuItem>
          )}
          {isLive && isAdmin && (
            <MenuItem onSelect={() => setAsking('base')}>
              <GitBranch />
              {t('base')}
            </MenuItem>
          )}
          {run.deliverable && (
            <MenuItem onSelect={() => setAsking('deliver')}>
              <PackageCheck />
              {t('deliver')}
            </MenuItem>
          )}
          {isLive && (
            <MenuItem onSelect={() => setAsking('cancel')}>
              <Ban />
              {t('cancel')}
            </MenuItem>
          )}
        </Menu>
      )}
      {asking === 'budget' && <BudgetDialog run={run} onClose={onClose} />}
      {asking === 'base' && (
        <ActDialog
          title={t('base')}
          description={t('baseHint')}
          confirm={t('base')}
          act={async (form) => {
            const baseBranch = String(form.get('baseBranch'));
            await client.repository.changeBase.mutate({ runId, baseBranch });
            if (run.status === 'blocked') await client.runs.resume.mutate({ runId });
          }}
          onClose={onClose}
        >
          <Field label={t('branch')}>
            <BranchSelect projectId={run.project.id} current={run.baseBranch} />
          </Field>
        </ActDialog>
      )}
      {asking === 'deliver' && (
        <ActDialog
          title={t('deliver')}
          description={t('deliverHint', { base: run.baseBranch })}
          confirm={t('deliver')}
          act={() => client.steering.deliver.mutate({ runId })}
          onClose={onClose}
        />
      )}
      {asking === 'cancel' && (
        <ActDialog
          danger
          title={t('cancel')}
          description={t('cancelHint', { branch: run.branch })}
          confirm={t('cancel')}
          act={() => client.steering.cancel.mutate({ runId })}
          onClose={onClose}
        />
      )}
    </>
  );
}
