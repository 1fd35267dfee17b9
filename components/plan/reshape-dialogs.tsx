import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Checkbox, Field, Input, Select } from '../ui/field';
import { DialogForm } from './dialog-form';
import { mergeStories, splitStory } from './operations';
import type { StoryDialogProps } from './story-dialog';

const text = defineText({
  splitTitle: say('Split {id}', '拆分 {id}'),
  splitHow: say(
    'The criteria that you tick move to a new story, {id}, which follows this one.',
    '勾选的标准将移到新故事 {id}，它排在此故事之后。',
  ),
  partTitle: say('Title of the new story', '新故事的标题'),
  split: say('Split', '拆分'),
  mergeTitle: say('Merge another story into {id}', '将另一个故事并入 {id}'),
  other: say('The other story', '另一个故事'),
  merge: say('Merge', '合并'),
});

export function SplitDialog({
  story,
  stories,
  editor,
  id,
  onClose,
}: StoryDialogProps & { id: string }) {
  const t = useText(text);
  const [title, setTitle] = useState('');
  const [moved, setMoved] = useState<number[]>([]);
  return (
    <DialogForm
      title={t('splitTitle', { id: story.id })}
      description={t('splitHow', { id })}
      action={t('split')}
      disabled={!title.trim()}
      onSubmit={() => editor.save(splitStory(stories, story, { id, title, moved }))}
      onClose={onClose}
    >
      <Field label={t('partTitle')}>
        <Input value={title} onChange={({ target }) => setTitle(target.value)} />
      </Field>
      {story.criteria.map((criterion, index) => (
        <Checkbox
          key={index}
          label={criterion}
          checked={moved.includes(index)}
          onChange={({ target }) =>
            setMoved(target.checked ? [...moved, index] : moved.filter((each) => each !== index))
          }
        />
      ))}
    </DialogForm>
  );
}

export function MergeDialog({
  story,
  stories,
  editor,
  landed,
  onClose,
}: StoryDialogProps & { landed: Set<string> }) {
  const t = useText(text);
  const others = stories.filter(({ id, done }) => id !== story.id && !done && !landed.has(id));
  const [chosen, setChosen] = useState<string>();
  const other = others.find(({ id }) => id === chosen) ?? others[0];
  return (
    <DialogForm
      title={t('mergeTitle', { id: story.id })}
      action={t('merge')}
      disabled={!other}
      onSubmit={async () => other !== undefined && editor.save(mergeStories(stories, story, other))}
      onClose={onClose}
    >
      <Field label={t('other')}>
        <Select value={other?.id} onChange={({ target }) => setChosen(target.value)}>
          {others.map(({ id, title }) => (
            <option key={id} value={id}>
              {id} {title}
            </option>
          ))}
        </Select>
      </Field>
    </DialogForm>
  );
}
