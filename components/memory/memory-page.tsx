'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { Brain, Plus } from 'lucide-react';
import { useState } from 'react';
import { type Lesson, MEMORY_KINDS } from '@/server/model/settings/memory';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { Card, List, Section } from '../ui/card';
import { Segmented } from '../ui/segmented';
import { Empty, Loaded } from '../ui/states';
import { LessonForm, MemoryEntry, kindText } from './memory-entry';

const text = defineText({
  title: say('Memory', '记忆'),
  what: say(
    'Agents get the pinned entries, and those that bear on their task.',
    '智能体会收到置顶的条目，以及与其任务相关的条目。',
  ),
  add: say('Add an entry', '添加条目'),
  show: say('Show', '显示'),
  all: say('All', '全部'),
  empty: say('Nothing here yet', '还没有内容'),
  how: say(
    'Rejections, failed rounds and finished runs add entries by themselves.',
    '驳回、失败的轮次和完成的运行会自动添加条目。',
  ),
});

function Entries({ projectId }: { projectId: string }) {
  const t = useText(text);
  const kindName = useText(kindText);
  const trpc = useTRPC();
  const editable = useMay()('member', projectId);
  const [shown, setShown] = useState<Lesson['kind'] | 'all'>('all');
  const [adding, setAdding] = useState(false);
  const query = useQuery(trpc.memory.list.queryOptions({ projectId }, { meta: { live: true } }));
  const refresh = () => query.refetch();
  const add = useMutation(
    trpc.memory.add.mutationOptions({
      onSuccess: async () => {
        await refresh();
        setAdding(false);
      },
    }),
  );
  return (
    <Section
      title={t('title')}
      description={t('what')}
      actions={
        editable && (
          <Button onClick={() => setAdding(true)}>
            <Plus />
            {t('add')}
          </Button>
        )
      }
    >
      {adding && (
        <Card className="p-4">
          <LessonForm
            busy={add.isPending}
            onSave={(lesson) => add.mutate({ projectId, ...lesson })}
            onCancel={() => setAdding(false)}
          />
        </Card>
      )}
      <Segmented
        label={t('show')}
        value={shown}
        onChange={setShown}
        options={[
          { value: 'all', label: t('all') },
          ...MEMORY_KINDS.map((value) => ({ value, label: kindName(value) })),
        ]}
      />
      <Loaded query={query}>
        {(all) => {
          const entries = all.filter(({ kind }) => shown === 'all' || kind === shown);
          if (entries.length === 0) {
            return (
              <Empty icon={<Brain />} title={t('empty')}>
                {t('how')}
              </Empty>
            );
          }
          return (
            <List>
              {entries.map((entry) => (
                <MemoryEntry
                  key={entry.id}
                  projectId={projectId}
                  entry={entry}
                  editable={editable}
                  refresh={refresh}
                />
              ))}
            </List>
          );
        }}
      </Loaded>
    </Section>
  );
}

export function MemoryPage() {
  return (
    <ProjectFrame title={useText(text)('title')}>
      {({ id }) => <Entries projectId={id} />}
    </ProjectFrame>
  );
}
