import { Play } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { StartForm, type Startable } from './start-form';

const text = defineText({
  start: say('Start', '启动'),
  title: say('Start {name}', '启动 {name}'),
});

export function StartDialog({
  projectId,
  workflow,
  description,
}: {
  projectId: string;
  workflow: Startable;
  description: string;
}) {
  const t = useText(text);
  const [open, setOpen] = useState(false);
  const title = t('title', { name: workflow.name });
  return (
    <>
      <Button size="small" aria-label={title} onClick={() => setOpen(true)}>
        <Play />
        {t('start')}
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title={title} description={description}>
        <StartForm projectId={projectId} workflow={workflow} />
      </Dialog>
    </>
  );
}
