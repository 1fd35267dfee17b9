import { useState } from 'react';
import type { Budget } from '@/server/model/settings/limits';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPCClient } from '../lib/trpc';
import { ActDialog } from './act-dialog';
import { BudgetFields } from './budget-fields';

const text = defineText({
  title: say('Budget of this run', '本次运行的预算'),
  hint: say(
    'Work that reaches a limit waits for you. Tokens read from a cache are not counted.',
    '达到上限的工作会等待你处理。从缓存读取的 Token 不计入。',
  ),
  save: say('Save', '保存'),
});

export function BudgetDialog({ run, onClose }: { run: Run; onClose(): void }) {
  const t = useText(text);
  const client = useTRPCClient();
  const [budget, setBudget] = useState<Partial<Budget>>({});
  return (
    <ActDialog
      title={t('title')}
      description={t('hint')}
      confirm={t('save')}
      act={() => client.steering.setBudget.mutate({ runId: run.id, budget })}
      onClose={onClose}
    >
      <BudgetFields
        budget={run.settings.budget}
        onChange={(change) => setBudget({ ...budget, ...change })}
      />
    </ActDialog>
  );
}
