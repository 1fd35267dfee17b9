import { Link2, Plus, Unlink } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Story } from '@/server/model/definitions/story';
import { needsStory } from '@/server/stories/passages';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { IconButton } from '../ui/button';
import { Section } from '../ui/card';
import { Segmented } from '../ui/segmented';
import { PassageText } from './passage-text';
import { useShown } from './show-more';
import type { Prd } from './use-plan';

const text = defineText({
  show: say('Passages to show', '显示的段落'),
  all: say('All', '全部'),
  uncovered: say('Not covered ({count})', '未覆盖（{count}）'),
  mark: say('No story covers this:', '没有故事覆盖：'),
  add: say('Add a story for this passage', '为此段落添加故事'),
  cite: say('Cite in {id}', '在 {id} 中引用'),
  uncite: say('No longer cite in {id}', '不再在 {id} 中引用'),
});

interface PrdPaneProps {
  prd: Prd;
  selected?: Story;
  onSelect(id: string): void;
  /** Absent while the plan cannot be edited. */
  edit?: { add(words: string, citation: string): void; put(story: Story): void };
}

export const uncoveredIn = ({ quotable, cited }: Prd): number[] =>
  quotable.passages.flatMap((passage, index) =>
    needsStory(passage) && cited[index]?.length === 0 ? [index] : [],
  );

export function PrdPane({ prd, selected, onSelect, edit }: PrdPaneProps) {
  const t = useText(text);
  const [filter, setFilter] = useState<'all' | 'uncovered'>('all');
  const { quotable, cited, files } = prd;
  const uncovered = new Set(uncoveredIn(prd));
  const all = quotable.passages.map((passage, index) => ({
    passage,
    index,
    ids: cited[index] ?? [],
  }));
  const rows = filter === 'all' ? all : all.filter(({ index }) => uncovered.has(index));
  const [shown, more] = useShown(
    rows,
    rows.findIndex(({ ids }) => selected && ids.includes(selected.id)),
  );
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const first = pane.current?.querySelector<HTMLElement>('[data-cited=true]');
    if (first) pane.current?.scrollTo({ top: first.offsetTop - 48 });
  }, [selected?.id]);

  function action(index: number, words: string, ids: string[]) {
    if (!edit) return undefined;
    if (!selected) {
      return (
        uncovered.has(index) && (
          <IconButton label={t('add')} onClick={() => edit.add(words, quotable.cite(index))}>
            <Plus />
          </IconButton>
        )
      );
    }
    const { id, citations = [] } = selected;
    if (!ids.includes(id)) {
      return (
        <IconButton
          label={t('cite', { id })}
          onClick={() => edit.put({ ...selected, citations: [...citations, quotable.cite(index)] })}
        >
          <Link2 />
        </IconButton>
      );
    }
    const others = citations.filter((each) => !quotable.find(each, selected).includes(index));
    return (
      others.length < citations.length && (
        <IconButton
          label={t('uncite', { id })}
          onClick={() => edit.put({ ...selected, citations: others })}
        >
          <Unlink />
        </IconButton>
      )
    );
  }
  const options = [
    { value: 'all' as const, label: t('all') },
    { value: 'uncovered' as const, label: t('uncovered', { count: uncovered.size }) },
  ];
  return (
    <Section
      title="PRD"
      actions={
        <Segmented label={t('show')} value={filter} onChange={setFilter} options={options} />
      }
    >
      <div
        ref={pane}
        tabIndex={0}
        className="relative flex max-h-[70dvh] flex-col overflow-y-auto rounded-lg border py-2"
      >
        <ul>
          {shown.map(({ passage, index, ids }) => {
            const isCited = selected !== undefined && ids.includes(selected.id);
            return (
              <li
                key={index}
                data-cited={isCited}
                className={cn(
                  'flex items-start gap-1.5 border-l-2 border-transparent px-3',
                  passage.kind === 'heading' && 'pt-2',
                  uncovered.has(index) && 'border-warn bg-warn-soft',
                  isCited && 'border-accent bg-accent-soft',
                )}
              >
                {uncovered.has(index) && <span className="sr-only">{t('mark')}</span>}
                <div className="min-w-0 flex-1 py-1">
                  <PassageText passage={passage} files={files} />
                </div>
                <div className="flex max-w-32 flex-wrap justify-end gap-x-1.5 py-1.5">
                  {ids.map((id) => (
                    <button
                      key={id}
                      type="button"
                      className="max-w-24 truncate font-mono text-xs text-accent hover:underline"
                      onClick={() => onSelect(id)}
                    >
                      {id}
                    </button>
                  ))}
                </div>
                {action(index, passage.text, ids)}
              </li>
            );
          })}
        </ul>
        {more}
      </div>
    </Section>
  );
}
