'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { ListTodo, Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { BACKLOG_STATES, type BacklogState } from '@/server/model/run/backlog';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Segmented } from '../ui/segmented';
import { Empty, Loaded } from '../ui/states';
import { BacklogRow } from './backlog-row';

const text = defineText({
  title: say('Backlog', '待办'),
  what: say(
    'Work that agents noticed and left alone. Choose what the next run should do.',
    '智能体发现但未处理的工作。请选择下一次运行要做的事。',
  ),
  show: say('Show', '显示'),
  open: say('Open', '待处理'),
  started: say('Started', '进行中'),
  done: say('Done', '已完成'),
  dismissed: say('Dismissed', '已忽略'),
  start: say('Start a run', '开始运行'),
  dismiss: say('Dismiss', '忽略'),
  reopen: say('Bring back', '恢复'),
  empty: say('Nothing here', '没有内容'),
  how: say('Follow-ups appear when a run ends.', '运行结束后，后续工作会出现在这里。'),
});

function Entries({ projectId }: { projectId: string }) {
  const t = useText(text);
  const trpc = useTRPC();
  const router = useRouter();
  const mayAct = useMay()('member', projectId);
  const [shown, setShown] = useState<BacklogState>('open');
  const [chosen, setChosen] = useState<number[]>([]);
  const query = useQuery(trpc.backlog.list.queryOptions({ projectId }, { meta: { live: true } }));
  const start = useMutation(
    trpc.backlog.start.mutationOptions({ onSuccess: ({ id }) => router.push(routes.run(id)) }),
  );
  const dismiss = useMutation(
    trpc.backlog.dismiss.mutationOptions({ onSuccess: () => query.refetch() }),
  );
  const entries = query.data?.filter(({ state }) => state === shown) ?? [];
  // An entry that someone else has moved meanwhile is no longer among the chosen.
  const ids = entries.map(({ id }) => id).filter((id) => chosen.includes(id));
  const mayChoose = mayAct && shown !== 'started';
  const choose = (id: number) => (isChosen: boolean) =>
    setChosen(isChosen ? [...ids, id] : ids.filter((other) => other !== id));
  const dismissed = shown !== 'dismissed';

  const actions = (
    <>
      <Button
        disabled={ids.length === 0}
        busy={dismiss.isPending}
        onClick={() => dismiss.mutate({ projectId, ids, dismissed })}
      >
        {t(dismissed ? 'dismiss' : 'reopen')}
      </Button>
      <Button
        variant="primary"
        disabled={ids.length === 0}
        busy={start.isPending}
        onClick={() => start.mutate({ projectId, ids })}
      >
        <Play />
        {t('start')}
      </Button>
    </>
  );
  return (
    <Section
      title={t('title')}
      description={t('what')}
      actions={mayChoose && entries.length > 0 && actions}
    >
      <Segmented
        label={t('show')}
        value={shown}
        onChange={(state) => {
          setShown(state);
          setChosen([]);
        }}
        options={BACKLOG_STATES.map((value) => ({ value, label: t(value) }))}
      />
      <Loaded query={query}>
        {() =>
          entries.length === 0 ? (
            <Empty icon={<ListTodo />} title={t('empty')}>
              {t('how')}
            </Empty>
          ) : (
            <List>
              {entries.map((entry) => (
                <BacklogRow
                  key={entry.id}
                  entry={entry}
                  isChosen={ids.includes(entry.id)}
                  onChoose={mayChoose ? choose(entry.id) : undefined}
                />
              ))}
            </List>
          )
        }
      </Loaded>
    </Section>
  );
}

export function BacklogPage() {
  return (
    <ProjectFrame title={useText(text)('title')}>
      {({ id }) => <Entries projectId={id} />}
    </ProjectFrame>
  );
}
