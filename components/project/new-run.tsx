import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import type { Project } from '../lib/trpc';
import { Section } from '../ui/card';
import { Segmented } from '../ui/segmented';
import { useOfferedWorkflows } from '../workflows/offered';
import { StartForm } from '../workflows/start-form';

const text = defineText({
  title: say('New run', '新的运行'),
  kind: say('Kind of work', '工作类型'),
});

export function NewRun({ project }: { project: Project }) {
  const t = useText(text);
  const show = useMessage();
  const choices = useOfferedWorkflows().filter(({ request }) => !request);
  const [chosenName, choose] = useState<string>();
  const chosen = choices.find(({ name }) => name === chosenName) ?? choices[0];
  if (!chosen) return null;
  return (
    <Section title={t('title')}>
      <div className="flex flex-col gap-4 rounded-lg border p-5">
        <Segmented
          label={t('kind')}
          value={chosen.name}
          options={choices.map(({ name, title }) => ({ value: name, label: show(title) }))}
          onChange={choose}
        />
        {chosen.hint && <p className="text-muted">{show(chosen.hint)}</p>}
        <StartForm projectId={project.id} workflow={{ ...chosen, needsDocument: true }} />
      </div>
    </Section>
  );
}
