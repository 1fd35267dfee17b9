import { useQuery } from '@tanstack/react-query';
import { FileText, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { issueAddressIn } from '@/server/text/issue-address';
import { say } from '@/server/text/message';
import { toBase64 } from '../lib/files';
import { defineText, useText } from '../lib/text';
import { useTRPCClient } from '../lib/trpc';
import { IconButton } from '../ui/button';
import { Checkbox, Field, Textarea } from '../ui/field';
import { FileDrop } from '../ui/file-drop';
import { ErrorNotice, Notice } from '../ui/notice';
import { Recognised } from './recognised';

const text = defineText({
  upload: say('Upload a PRD', '上传 PRD'),
  kinds: say(
    'Markdown, Word, PDF, Excel, CSV, JSON or pictures',
    'Markdown、Word、PDF、Excel、CSV、JSON 或图片',
  ),
  paste: say('Describe the work, or paste it', '描述要做的事，或直接粘贴'),
  example: say(
    'What is to be built, and how you will know that it works. Or the address of an issue.',
    '要构建的内容，以及如何判断它已经可用。也可以粘贴议题的地址。',
  ),
  issue: say(
    'Issue #{number} will be the PRD, with its comments and pictures. It gets a comment that shows how the run goes.',
    '议题 #{number} 及其评论和图片将作为 PRD。议题中会有一条评论显示运行进度。',
  ),
  remove: say('Remove {name}', '移除 {name}'),
  split: say('Have the splitter plan it afresh instead', '改由拆分智能体重新规划'),
});

export interface Documents {
  files: File[];
  pasted: string;
  split: boolean;
}
export const NO_DOCUMENTS: Documents = { files: [], pasted: '', split: false };

const TYPING_MS = 400;

export async function toUploads({ files, pasted, split }: Documents) {
  const all =
    pasted.trim() || files.length === 0 ? [...files, new File([pasted], 'PRD.md')] : files;
  return {
    split,
    documents: await Promise.all(
      all.map(async (file) => ({ name: file.name, base64: await toBase64(file) })),
    ),
  };
}

function usePreview(projectId: string, documents: Documents) {
  const client = useTRPCClient();
  const [settled, setSettled] = useState({ documents, at: 0 });
  useEffect(() => {
    const timer = setTimeout(
      () => setSettled({ documents, at: performance.now() }),
      documents.pasted ? TYPING_MS : 0,
    );
    return () => clearTimeout(timer);
  }, [documents]);
  return useQuery({
    queryKey: ['preview', settled.at],
    staleTime: 'static',
    gcTime: 0,
    enabled: settled.documents.files.length > 0 || settled.documents.pasted.trim() !== '',
    queryFn: async () =>
      client.plan.preview.mutate({ projectId, ...(await toUploads(settled.documents)) }),
  });
}

interface DocumentsFieldProps {
  projectId: string;
  value: Documents;
  onChange(value: Documents): void;
  /** The form shows a refusal already. */
  quiet?: boolean;
}

/** Files and pasted text, with what intake makes of them. */
export function DocumentsField({ projectId, value, onChange, quiet }: DocumentsFieldProps) {
  const t = useText(text);
  const { files, pasted, split } = value;
  const { data, error } = usePreview(projectId, value);
  const issue = issueAddressIn(pasted);
  const add = (added: File[]): void =>
    onChange({
      ...value,
      files: [...files.filter(({ name }) => !added.some((file) => file.name === name)), ...added],
    });
  return (
    <>
      <Field label={t('paste')}>
        <Textarea
          className="field-sizing-content max-h-80 min-h-20"
          value={pasted}
          placeholder={t('example')}
          onChange={({ target }) => onChange({ ...value, pasted: target.value })}
        />
      </Field>
      <FileDrop label={t('upload')} hint={t('kinds')} className="-mt-2 h-9" onMany={add} />
      {files.map((file) => (
        <p key={file.name} className="-my-1 flex items-center gap-2">
          <FileText className="text-muted" />
          <span className="truncate">{file.name}</span>
          <IconButton
            label={t('remove', { name: file.name })}
            onClick={() => onChange({ ...value, files: files.filter((each) => each !== file) })}
          >
            <X />
          </IconButton>
        </p>
      ))}
      {issue && <Notice role="status">{t('issue', { number: String(issue.number) })}</Notice>}
      {data && !issue && <Recognised preview={data} />}
      {!quiet && <ErrorNotice error={error} />}
      {(split || error || Boolean(data?.stories.length)) && (
        <Checkbox
          label={t('split')}
          checked={split}
          onChange={({ target }) => onChange({ ...value, split: target.checked })}
        />
      )}
    </>
  );
}
