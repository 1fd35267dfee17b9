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

const text = defineText({
  label: say('A question or a small change', '一个问题或一处小改动'),
  example: say(
    'Ask about the code, ask for a change, or paste a PRD',
    '询问代码、提出改动，或粘贴一份 PRD',
  ),
  ask: say('Ask', '提问'),
});

export function AskBox({ projectId }: { projectId: string }) {
  const t = useText(text);
  const router = useRouter();
  const [request, setRequest] = useState('');
  const start = useMutation(
    useTRPC().runs.ask.mutationOptions({
      meta: { quiet: true },
      onSuccess: ({ id }) => router.push(routes.run(id)),
    }),
  );
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (request.trim()) start.mutate({ projectId, request });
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
        <Button type="submit" disabled={!request.trim()} busy={start.isPending || start.isSuccess}>
          {t('ask')}
        </Button>
      </div>
      <ErrorNotice error={start.error} />
    </form>
  );
}
