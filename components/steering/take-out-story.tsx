import { useQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC, useTRPCClient } from '../lib/trpc';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { ActDialog } from './act-dialog';

const text = defineText({
  drop: say('Drop', '撤下'),
  revert: say('Revert', '还原'),
  revertHint: say(
    'A new run takes its changes off the base branch. It is checked and delivered like any other.',
    '将由一次新的运行从基础分支移除它的改动，并照常检查和交付。',
  ),
  dropHint: say(
    'Its changes are taken back out of the run, and what is left is checked again before delivery.',
    '它的改动将从本次运行中移除，其余内容会在交付前重新检查。',
  ),
  along: say('These stories need it, and go too', '以下故事需要它，将一并移除'),
});

interface Props {
  act: 'drop' | 'revert';
  target: { runId: string; path: string };
}

const GOING_WITH = { drop: 'droppedWith', revert: 'revertedWith' } as const;

function TakeOutDialog({ act, target, onClose }: Props & { onClose(): void }) {
  const router = useRouter();
  const t = useText(text);
  const client = useTRPCClient();
  const others = useQuery(useTRPC().steering[GOING_WITH[act]].queryOptions(target, { gcTime: 0 }));
  const along = others.data?.map(({ id }) => id) ?? [];
  async function send(): Promise<void> {
    if (act === 'drop') return client.steering.drop.mutate({ ...target, along });
    const { id } = await client.steering.revert.mutate({ ...target, along });
    router.push(routes.run(id));
  }
  return (
    <ActDialog
      title={t(act)}
      description={t(`${act}Hint`)}
      confirm={t(act)}
      danger
      act={send}
      onClose={onClose}
    >
      <Loaded query={others}>
        {(stories) =>
          stories.length > 0 && (
            <Notice tone="warn" title={t('along')}>
              {stories.map(({ id, title }) => `${id} ${title}`).join('; ')}
            </Notice>
          )
        }
      </Loaded>
    </ActDialog>
  );
}

export function TakeOutStory(props: Props) {
  const t = useText(text);
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <Undo2 />
        {t(props.act)}
      </Button>
      {isAsking && <TakeOutDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}
