import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import type { Project } from '../lib/trpc';
import { Select } from '../ui/field';
import { type Choice, useChoices } from '../workflows/choices';
import { StartForm } from '../workflows/start-form';

const text = defineText({
  title: say('New run', '新的运行'),
  kind: say('Kind of work', '工作类型'),
  own: say('Your workflows', '你的工作流'),
});

/** The one box from which any work on a project starts. */
export function NewRun({ project }: { project: Project }) {
  const t = useText(text);
  const show = useMessage();
  const choices = useChoices(project.id);
  const [chosenId, choose] = useState('');
  const chosen = choices.find(({ id }) => id === chosenId) ?? choices[0];
  const own = choices.filter(({ isOwn }) => isOwn);
  const option = ({ id, title }: Choice) => (
    <option key={id} value={id}>
      {show(title)}
    </option>
  );
  const kinds = (
    <Select
      aria-label={t('kind')}
      className="max-w-56 max-sm:flex-1"
      value={chosen.id}
      onChange={({ target }) => choose(target.value)}
    >
      {choices.filter(({ isOwn }) => !isOwn).map(option)}
      {own.length > 0 && <optgroup label={t('own')}>{own.map(option)}</optgroup>}
    </Select>
  );
  return (
    <section aria-label={t('title')} className="flex flex-col gap-2">
      <div className="rounded-lg border border-line-strong p-4 shadow-xs">
        <StartForm projectId={project.id} workflow={chosen} choice={kinds} />
      </div>
      {chosen.hint && <p className="px-1 text-xs text-muted">{show(chosen.hint)}</p>}
    </section>
  );
}
