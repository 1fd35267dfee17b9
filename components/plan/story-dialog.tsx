import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Story } from '@/server/model/definitions/story';
import { PRIORITIES, type Priority } from '@/server/model/definitions/story-limits';
import { findPlanFault } from '@/server/stories/story';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { Button, IconButton } from '../ui/button';
import { Checkbox, Field, Input, Select, Textarea } from '../ui/field';
import { Notice } from '../ui/notice';
import { DialogForm } from './dialog-form';
import { saveTyped } from './operations';
import { StoryDetails } from './plan-stories';
import { storyText } from './story-text';
import type { Editor } from './use-plan';

const text = defineText({
  ...storyText,
  heading: say('Story {id}', '故事 {id}'),
  isLanded: say(
    'It has landed, and stays as it is. Your change becomes a follow-up story.',
    '它已合入，将保持不变。你的修改会成为一个后续故事。',
  ),
  rival: say(
    'Someone has changed the same thing meanwhile. The story now reads:',
    '在此期间有人修改了同一处。该故事现在是：',
  ),
  overwrite: say('Save mine over theirs', '用我的版本覆盖'),
  criterion: say('Criterion {number}', '第 {number} 条标准'),
  addCriterion: say('Add a criterion', '添加标准'),
  remove: say('Remove {name}', '移除 {name}'),
  choose: say('Add a dependency…', '添加依赖…'),
  smallHint: say(
    'It goes straight to the coder, and is still checked and validated.',
    '直接交给编码者，仍会经过检查和验证。',
  ),
  files: say('Files that it may change, one on each line', '允许改动的文件，每行一个'),
  preservesHint: say(
    'For a refactoring: it needs no test that fails without it.',
    '适用于重构：无需提供在改动前会失败的测试。',
  ),
});

export interface StoryDialogProps {
  story: Story;
  stories: Story[];
  editor: Editor;
  onClose(): void;
}

export function StoryDialog({
  story: given,
  stories,
  editor,
  landed,
  onClose,
}: StoryDialogProps & { landed: boolean }) {
  const t = useText(text);
  const show = useMessage();
  const [story, setStory] = useState(given);
  const set = (fields: Partial<Story>): void => setStory({ ...story, ...fields });
  // A new story's id moves on when someone else takes it first.
  const { id } = given;
  const { criteria, dependsOn } = story;
  const { stories: edited, rival } = saveTyped(stories, given, {
    ...story,
    id,
    criteria: criteria.filter((each) => each.trim()),
    files: story.files?.map((file) => file.trim()).filter(Boolean),
    done: landed ? undefined : story.done,
  });
  const fault = findPlanFault(edited);
  return (
    <DialogForm
      title={t('heading', { id })}
      description={landed ? t('isLanded') : undefined}
      action={t(rival ? 'overwrite' : 'save')}
      disabled={!story.title.trim() || Boolean(fault)}
      onSubmit={() => editor.save(edited)}
      onClose={onClose}
    >
      {rival && (
        <Notice tone="warn" role="alert" title={t('rival')}>
          <p className="mb-2 font-medium wrap-anywhere">{rival.title}</p>
          <StoryDetails story={rival} />
        </Notice>
      )}
      <div className="flex gap-3">
        <Field label={t('title')} className="flex-1">
          <Input value={story.title} onChange={({ target }) => set({ title: target.value })} />
        </Field>
        <Field label={t('priority')} className="w-20">
          <Select
            value={story.priority}
            onChange={({ target }) => set({ priority: target.value as Priority })}
          >
            {PRIORITIES.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </Select>
        </Field>
      </div>
      <Field label={t('description')}>
        <Textarea
          rows={5}
          value={story.description}
          onChange={({ target }) => set({ description: target.value })}
        />
      </Field>
      <fieldset className="flex min-w-0 flex-col gap-1.5">
        <legend className="mb-1.5 font-medium">{t('criteria')}</legend>
        {criteria.map((criterion, index) => (
          <div key={index} className="flex items-center gap-1">
            <Textarea
              rows={1}
              className="field-sizing-content"
              aria-label={t('criterion', { number: index + 1 })}
              value={criterion}
              onChange={({ target }) => set({ criteria: criteria.with(index, target.value) })}
            />
            <IconButton
              label={t('remove', { name: index + 1 })}
              onClick={() => set({ criteria: criteria.toSpliced(index, 1) })}
            >
              <X />
            </IconButton>
          </div>
        ))}
        <Button
          size="small"
          className="self-start"
          onClick={() => set({ criteria: [...criteria, ''] })}
        >
          <Plus />
          {t('addCriterion')}
        </Button>
      </fieldset>
      <Field label={t('dependsOn')}>
        <Select
          value=""
          onChange={({ target }) => set({ dependsOn: [...dependsOn, target.value] })}
        >
          <option value="">{t('choose')}</option>
          {stories
            .filter((each) => each.id !== id && !dependsOn.includes(each.id))
            .map((each) => (
              <option key={each.id} value={each.id}>
                {each.id} {each.title}
              </option>
            ))}
        </Select>
      </Field>
      <div className="-mt-2 flex flex-wrap gap-1.5 empty:hidden">
        {dependsOn.map((name) => (
          <Button
            key={name}
            size="small"
            aria-label={t('remove', { name })}
            onClick={() => set({ dependsOn: dependsOn.filter((each) => each !== name) })}
          >
            {name}
            <X />
          </Button>
        ))}
      </div>
      {fault && (
        <Notice tone="bad" role="alert">
          {show(fault)}
        </Notice>
      )}
      <Checkbox
        label={t('page')}
        checked={story.page ?? false}
        onChange={({ target }) => set({ page: target.checked })}
      />
      <Checkbox
        label={t('preserves')}
        hint={t('preservesHint')}
        checked={story.preserves ?? false}
        onChange={({ target }) => set({ preserves: target.checked })}
      />
      <Checkbox
        label={t('bug')}
        checked={story.bug ?? false}
        onChange={({ target }) => set({ bug: target.checked })}
      />
      <Checkbox
        label={t('small')}
        hint={t('smallHint')}
        checked={story.size === 'small'}
        onChange={({ target }) => set({ size: target.checked ? 'small' : undefined })}
      />
      {story.size === 'small' && (
        <Field label={t('files')}>
          <Textarea
            required
            rows={3}
            className="font-mono"
            value={story.files?.join('\n') ?? ''}
            onChange={({ target }) => set({ files: target.value.split('\n') })}
          />
        </Field>
      )}
    </DialogForm>
  );
}
