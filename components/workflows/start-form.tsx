import { useMutation, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useRef, useState } from 'react';
import type { WorkflowInput } from '@/server/model/definitions/fields';
import { issueAddressIn } from '@/server/text/issue-address';
import { say } from '@/server/text/message';
import { type Documents, DocumentsField, NO_DOCUMENTS, toUploads } from '../intake/documents-field';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { refusalCode, useTRPC, useTRPCClient } from '../lib/trpc';
import { BranchSelect } from '../project/branch-select';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { ErrorNotice, Notice } from '../ui/notice';
import { InputControl, paramsIn } from './input-control';

const text = defineText({
  start: say('Start run', '开始运行'),
  base: say('Base branch', '基础分支'),
  noChecks: say('This project has no checks', '此项目没有检查命令'),
  noChecksWhy: say(
    'Without them the harness cannot prove that a story works.',
    '没有检查，就无法证明故事确实可用。',
  ),
  addChecks: say('Add checks', '添加检查'),
  without: say('Start without checks', '不做检查，直接开始'),
});

export interface Startable {
  name: string;
  inputs: WorkflowInput[];
  needsDocument: boolean;
  /** Given plain words, the server picks the workflow that suits them. */
  isAutomatic?: boolean;
}

/** A file, a list to split afresh or the address of an issue is always a PRD. */
const isPlainWords = ({ files, pasted, split }: Documents): boolean =>
  files.length === 0 && !split && pasted.trim() !== '' && !issueAddressIn(pasted);

interface StartFormProps {
  projectId: string;
  workflow: Startable;
  /** Chooses the workflow. */
  choice?: ReactNode;
}

export function StartForm({ projectId, workflow, choice }: StartFormProps) {
  const t = useText(text);
  const client = useTRPCClient();
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const [documents, setDocuments] = useState(NO_DOCUMENTS);
  const project = useQuery(useTRPC().projects.get.queryOptions({ projectId })).data;
  const [baseBranch, setBaseBranch] = useState<string>();
  const start = useMutation({
    meta: { quiet: true },
    async mutationFn(withoutChecks: boolean) {
      if (workflow.isAutomatic && isPlainWords(documents)) {
        const request = documents.pasted;
        return client.runs.ask.mutate({ projectId, baseBranch, request, withoutChecks });
      }
      const params = paramsIn(new FormData(form.current ?? undefined), workflow.inputs);
      const uploads = workflow.needsDocument && (await toUploads(documents));
      return client.runs.start.mutate({
        projectId,
        baseBranch,
        workflow: workflow.name,
        params,
        ...uploads,
        withoutChecks,
      });
    },
    onSuccess: ({ id }) => router.push(routes.run(id)),
  });
  const choices = (
    <>
      <Button asChild size="small">
        <Link href={`${routes.settings(projectId)}#commands`} target="_blank">
          {t('addChecks')}
        </Link>
      </Button>
      <Button size="small" onClick={() => start.mutate(true)}>
        {t('without')}
      </Button>
    </>
  );
  return (
    <form
      ref={form}
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate(false);
      }}
    >
      {workflow.inputs.map((field) => (
        <InputControl key={`${workflow.name} ${field.name}`} field={field} />
      ))}
      {workflow.needsDocument && (
        <DocumentsField
          projectId={projectId}
          value={documents}
          onChange={(next) => {
            setDocuments(next);
            start.reset();
          }}
          quiet={start.isError}
        />
      )}
      {refusalCode(start.error) === 'noChecks' ? (
        <Notice tone="warn" role="alert" title={t('noChecks')} actions={choices}>
          {t('noChecksWhy')}
        </Notice>
      ) : (
        <ErrorNotice error={start.error} />
      )}
      <div className="flex flex-wrap items-center gap-2">
        {choice}
        {project && (
          <BranchSelect
            name={undefined}
            aria-label={t('base')}
            title={t('base')}
            className="max-w-44 font-mono text-xs"
            projectId={projectId}
            current={project.baseBranch}
            onChange={({ target }) => setBaseBranch(target.value)}
          />
        )}
        <Button
          type="submit"
          variant="primary"
          className="ml-auto"
          busy={start.isPending || start.isSuccess}
        >
          <Play />
          {t('start')}
        </Button>
      </div>
    </form>
  );
}
