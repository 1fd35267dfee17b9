import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';
import { Textarea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { useOfferedWorkflows } from '../workflows/offered';

const text = defineText({
  label: say('A question or a small change', '一个问题或一处小改动'),
  example: say('Ask about the code, or ask for one small change', '询问代码，或提出一处小改动'),
  ask: say('Ask', '提问'),
});

export function AskBox({ projectId }: { projectId: string }) {
  const t = useText(text);
  const router = useRouter();
  const asked = useOfferedWorkflows().find((workflow) => workflow.request);
  const [request, setRequest] = useState('');
  const start = useMutation(
    useTRPC().runs.start.mutationOptions({
      meta: { quiet: true },
      onSuccess: ({ id }) => router.push(routes.run(id)),
    }),
  );
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (!asked?.request || !request.trim()) return;
        start.mutate({
          projectId,
          workflow: asked.name,
          title: request,
          params: { [asked.request]: request },
        });
      }}
    >
      <div className="flex items-start gap-2">
        <Textarea
          rows={1}
          aria-label={t('label')}
          placeholder={t('example')}
          className="field-sizing-content max-h-48 resize-none"
          value={request}
          onChange={({ target }) => setRequest(target.value)}
        />
        <Button
          type="submit"
          disabled={!asked || !request.trim()}
          busy={start.isPending || start.isSuccess}
        >
          {t('ask')}
        </Button>
      </div>
      <ErrorNotice error={start.error} />
    </form>
  );
}
