import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { DocumentsField, NO_DOCUMENTS, toUploads } from '../intake/documents-field';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Project, refusalCode, useTRPCClient } from '../lib/trpc';
import { type Pipeline, PipelineChoice } from '../pipelines/pipeline-choice';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { Link } from '../ui/link';
import { ErrorNotice, Notice } from '../ui/notice';

const text = defineText({
  title: ['New run', '新的运行'],
  start: ['Start run', '开始运行'],
  noChecks: ['This project has no checks', '此项目没有检查命令'],
  noChecksWhy: [
    'Without them the harness cannot prove that a story works.',
    '没有检查，就无法证明故事确实可用。',
  ],
  addChecks: ['Add checks', '添加检查'],
  without: ['Start without checks', '不做检查，直接开始'],
});

export function NewRun({ project }: { project: Project }) {
  const t = useText(text);
  const client = useTRPCClient();
  const router = useRouter();
  const [documents, setDocuments] = useState(NO_DOCUMENTS);
  const [pipeline, setPipeline] = useState<Pipeline>({ workflow: 'prd' });
  const start = useMutation({
    meta: { quiet: true },
    async mutationFn(withoutChecks: boolean) {
      return client.runs.start.mutate({
        projectId: project.id,
        ...pipeline,
        ...(await toUploads(documents)),
        withoutChecks,
      });
    },
    onSuccess: ({ id }) => router.push(routes.run(id)),
  });
  const choices = (
    <>
      <Button asChild size="small">
        <Link href={`${routes.settings(project.id)}#commands`} target="_blank">
          {t('addChecks')}
        </Link>
      </Button>
      <Button size="small" onClick={() => start.mutate(true)}>
        {t('without')}
      </Button>
    </>
  );
  return (
    <Section title={t('title')}>
      <form
        className="flex flex-col gap-4 rounded-lg border p-5"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate(false);
        }}
      >
        <PipelineChoice value={pipeline} onChange={setPipeline} />
        <DocumentsField
          projectId={project.id}
          value={documents}
          onChange={(next) => {
            setDocuments(next);
            start.reset();
          }}
          quiet={start.isError}
        />
        {refusalCode(start.error) === 'noChecks' ? (
          <Notice tone="warn" role="alert" title={t('noChecks')} actions={choices}>
            {t('noChecksWhy')}
          </Notice>
        ) : (
          <ErrorNotice error={start.error} />
        )}
        <Button
          type="submit"
          variant="primary"
          className="self-end"
          busy={start.isPending || start.isSuccess}
        >
          <Play />
          {t('start')}
        </Button>
      </form>
    </Section>
  );
}
