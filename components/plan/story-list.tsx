import { Ellipsis, Merge, Pencil, Split, Trash2 } from 'lucide-react';
import type { Story } from '@/server/model/definitions/story';
import { PRIORITIES, type Priority } from '@/server/model/definitions/story-limits';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { Badge, Code } from '../ui/badge';
import { IconButton } from '../ui/button';
import { List } from '../ui/card';
import { Select } from '../ui/field';
import { Menu, MenuItem } from '../ui/menu';
import { putStory, removeStory } from './operations';
import { StoryDetails } from './plan-stories';
import { useShown } from './show-more';
import { storyText } from './story-text';
import type { Editor } from './use-plan';

const text = defineText({
  ...storyText,
  priorityOf: say('Priority of {id}', '{id} 的优先级'),
  edit: say('Edit {id}', '编辑 {id}'),
  more: say('More for {id}', '{id} 的更多操作'),
  split: say('Split…', '拆分…'),
  merge: say('Merge…', '合并…'),
  remove: say('Remove', '删除'),
});

export type Opened = { kind: 'add' | 'edit' | 'split' | 'merge'; story: Story };

export interface StoriesProps {
  stories: Story[];
  landed: Set<string>;
  /** Absent while the plan cannot be edited. */
  editor?: Editor;
  selected?: string;
  onSelect(id: string | undefined): void;
  onOpen(opened: Opened): void;
}

export function StoryList({ stories, landed, editor, selected, onSelect, onOpen }: StoriesProps) {
  const t = useText(text);
  const [shown, more] = useShown(
    stories,
    stories.findIndex(({ id }) => id === selected),
  );

  function controls(story: Story) {
    const { id, priority, done } = story;
    const edit = editor && (
      <IconButton label={t('edit', { id })} onClick={() => onOpen({ kind: 'edit', story })}>
        <Pencil />
      </IconButton>
    );
    if (done || landed.has(id)) {
      return (
        <>
          <Badge tone="good">{t(done ? 'done' : 'landed')}</Badge>
          {landed.has(id) && edit}
        </>
      );
    }
    if (!editor) return <Badge>{priority}</Badge>;
    return (
      <>
        <Select
          className="w-16 shrink-0"
          aria-label={t('priorityOf', { id })}
          value={priority}
          disabled={editor.busy}
          onChange={({ target }) =>
            void editor.save(putStory(stories, { ...story, priority: target.value as Priority }))
          }
        >
          {PRIORITIES.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Select>
        {edit}
        <Menu
          trigger={
            <IconButton label={t('more', { id })}>
              <Ellipsis />
            </IconButton>
          }
        >
          <MenuItem onSelect={() => onOpen({ kind: 'split', story })}>
            <Split />
            {t('split')}
          </MenuItem>
          <MenuItem onSelect={() => onOpen({ kind: 'merge', story })}>
            <Merge />
            {t('merge')}
          </MenuItem>
          <MenuItem
            disabled={editor.busy}
            onSelect={() => void editor.save(removeStory(stories, story))}
          >
            <Trash2 />
            {t('remove')}
          </MenuItem>
        </Menu>
      </>
    );
  }
  return (
    <>
      <List className="max-h-[70dvh] overflow-y-auto">
        {shown.map((story) => (
          <li
            key={story.id}
            className={cn(
              'border-l-2 border-l-transparent',
              story.id === selected && 'border-l-accent bg-subtle',
            )}
          >
            <div className="flex items-center gap-1.5 pr-2">
              <button
                type="button"
                aria-expanded={story.id === selected}
                className="min-w-0 flex-1 px-3 py-2 text-left -outline-offset-2"
                onClick={() => onSelect(story.id === selected ? undefined : story.id)}
              >
                <span className="block font-medium wrap-anywhere">{story.title}</span>
                <span className="flex gap-2 text-xs text-muted">
                  <Code className="shrink-0">{story.id}</Code>
                  {story.preserves && (
                    <span className="shrink-0 text-accent">{t('preserves')}</span>
                  )}
                  {story.dependsOn.length > 0 && (
                    <span className="truncate">
                      {t('after', { ids: story.dependsOn.join(', ') })}
                    </span>
                  )}
                </span>
              </button>
              {controls(story)}
            </div>
            {story.id === selected && (
              <div className="px-3 pb-3">
                <StoryDetails story={story} />
              </div>
            )}
          </li>
        ))}
      </List>
      {more}
    </>
  );
}
