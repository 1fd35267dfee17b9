import { useQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC, useTRPCClient } from '../lib/trpc';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { ActDialog } from './act-dialog';

const text = defineText({
  drop: say('Drop', '撤下'),
  hint: say(
    'Its changes are taken back out of the run, and what is left is checked again before delivery.',
    '它的改动将从本次运行中移除，其余内容会在交付前重新检查。',
  ),
  along: say('These stories need it, and go too', '以下故事需要它，将一并撤下'),
});

type Target = { runId: string; path: string };

function DropDialog({ target, onClose }: { target: Target; onClose(): void }) {
  const t = useText(text);
  const client = useTRPCClient();
  const others = useQuery(useTRPC().steering.droppedWith.queryOptions(target, { gcTime: 0 }));
  const along = others.data?.map(({ id }) => id) ?? [];
  return (
    <ActDialog
      title={t('drop')}
      description={t('hint')}
      confirm={t('drop')}
      danger
      act={() => client.steering.drop.mutate({ ...target, along })}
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

export function DropStory(target: Target) {
  const t = useText(text);
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <Undo2 />
        {t('drop')}
      </Button>
      {isAsking && <DropDialog target={target} onClose={() => setAsking(false)} />}
    </>
  );
}
