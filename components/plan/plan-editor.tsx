import { Plus, Undo2 } from 'lucide-react';
import { Suspense, lazy, useMemo, useState } from 'react';
import type { Story } from '@/server/model/definitions/story';
import { latestVersion } from '@/server/stories/follow-ups';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { Segmented } from '../ui/segmented';
import { Loaded, Loading } from '../ui/states';
import { blankStory, nextId, putStory } from './operations';
import { PlanFacts } from './plan-facts';
import { PrdPane } from './prd-pane';
import { MergeDialog, SplitDialog } from './reshape-dialogs';
import { StoryDialog } from './story-dialog';
import { type Opened, StoryList } from './story-list';
import { type Plan, useEditor, usePrd } from './use-plan';

const PlanGraph = lazy(() => import('./plan-graph'));

const text = defineText({
  stories: say('Stories', '故事'),
  view: say('View of the stories', '故事视图'),
  list: say('List', '列表'),
  graph: say('Graph', '依赖图'),
  add: say('Add a story', '添加故事'),
  undo: say('Undo', '撤销'),
});

/** The PRD on one side, and the stories on the other. */
export function PlanEditor({ run, plan }: { run: Run; plan: Plan }) {
  const t = useText(text);
  const { stories } = plan;
  const prd = usePrd(run.id, plan.prd, stories);
  const saving = useEditor(run.id, plan);
  const editor = useMayInRun(run.id) && plan.editable ? saving : undefined;
  const [view, setView] = useState<'list' | 'graph'>('list');
  const [selected, setSelected] = useState<string>();
  const [opened, setOpened] = useState<Opened>();
  const landed = useMemo(() => new Set(plan.landed), [plan.landed]);

  const newId = nextId([...run.stories, ...stories].map(({ id }) => id));
  const add = (words?: string, citation?: string): void =>
    setOpened({ kind: 'add', story: blankStory(newId, words, citation) });
  // A further change to a landed story starts from the last one.
  const open = ({ kind, story }: Opened): void =>
    setOpened({
      kind,
      story: kind === 'edit' && landed.has(story.id) ? latestVersion(stories, story) : story,
    });
  const put = (story: Story): void => void editor?.save(putStory(stories, story));
  const shared = { stories, landed, editor, selected, onSelect: setSelected, onOpen: open };
  const dialog = opened && {
    story: stories.find(({ id }) => id === opened.story.id) ?? opened.story,
    stories,
    editor: saving,
    onClose: () => setOpened(undefined),
  };
  const actions = (
    <>
      {editor && (
        <Button
          size="small"
          variant="ghost"
          disabled={!editor.undo || editor.busy}
          onClick={editor.undo}
        >
          <Undo2 />
          {t('undo')}
        </Button>
      )}
      {editor && (
        <Button size="small" onClick={() => add()}>
          <Plus />
          {t('add')}
        </Button>
      )}
      <Segmented
        label={t('view')}
        value={view}
        onChange={setView}
        options={[
          { value: 'list', label: t('list') },
          { value: 'graph', label: t('graph') },
        ]}
      />
    </>
  );
  return (
    <>
      <PlanFacts plan={plan} prd={prd.data} />
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <Loaded query={prd}>
          {(data) => (
            <PrdPane
              prd={data}
              selected={stories.find(({ id }) => id === selected)}
              onSelect={setSelected}
              edit={editor && { add, put }}
            />
          )}
        </Loaded>
        <Section title={t('stories')} actions={actions}>
          {view === 'list' ? (
            <StoryList {...shared} />
          ) : (
            <Suspense fallback={<Loading />}>
              <PlanGraph {...shared} />
            </Suspense>
          )}
        </Section>
      </div>
      {dialog && opened.kind === 'add' && (
        <StoryDialog {...dialog} story={{ ...opened.story, id: newId }} landed={false} />
      )}
      {dialog && opened.kind === 'edit' && (
        <StoryDialog {...dialog} story={opened.story} landed={landed.has(dialog.story.id)} />
      )}
      {dialog && opened.kind === 'split' && <SplitDialog {...dialog} id={newId} />}
      {dialog && opened.kind === 'merge' && <MergeDialog {...dialog} landed={landed} />}
    </>
  );
}
