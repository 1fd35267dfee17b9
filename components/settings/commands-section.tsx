import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { fromDraft, toDraft } from './commands-draft';
import { CommandsEditor } from './commands-editor';
import { type SectionProps, SettingsForm } from './settings-form';
import { TrialButton } from './trial';

const text = defineText({
  title: say('Commands', '命令'),
  description: say(
    'The harness runs the checks itself, on a clean checkout. A story lands only when all of them pass.',
    '检查由系统在干净的检出中亲自运行，全部通过后故事才会合入。',
  ),
});

export function CommandsSection({ project, setup }: SectionProps) {
  const t = useText(text);
  const [draft, setDraft] = useState(() => toDraft(setup.settings));
  const commands = fromDraft(draft);
  return (
    <SettingsForm
      project={project}
      title={t('title')}
      description={t('description')}
      changes={{ config: commands }}
      actions={<TrialButton projectId={project.id} trial={{ kind: 'checks', commands }} />}
    >
      <CommandsEditor draft={draft} onChange={setDraft} />
    </SettingsForm>
  );
}
