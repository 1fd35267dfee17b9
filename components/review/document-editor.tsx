import { useState } from 'react';
import { say } from '@/server/text/message';
import { useFileText } from '../lib/files';
import { linesOf } from '../lib/format';
import { defineText, useText } from '../lib/text';
import type { Artifact } from '../lib/trpc';
import { Field, Textarea } from '../ui/field';
import { Loaded } from '../ui/states';
import { scopeAfterEdit } from './scope';

const text = defineText({
  editing: say('Your version of {name}', '你修改的 {name}'),
  hint: say(
    'Approving keeps this as the newest version, and later steps work from it. Sending back gives it to the agent.',
    '批准后，这将成为最新版本，后续步骤以它为准。驳回时，它会一并交给智能体。',
  ),
  files: say('Files that the story may change', '此故事可以改动的文件'),
  filesHint: say(
    'One path or glob a line. The coder is held to this list. It follows the files that your text lists, until you change it here.',
    '每行一个路径或通配符，编码者只能改动这些文件。在你手动修改之前，它会跟随正文中列出的文件。',
  ),
});

export interface Edit {
  artifactId: number;
  text: string;
  files?: string[];
}

interface EditorProps {
  runId: string;
  artifact: Artifact;
  /** What the step gave as the story's scope, if it gives one. */
  files?: string[];
  onChange(edit: Edit): void;
}

function Fields({ artifact, files, original, onChange }: EditorProps & { original: string }) {
  const t = useText(text);
  const [draft, setDraft] = useState<{ words: string; scope?: string }>({ words: original });
  const scopeOf = ({ words, scope }: typeof draft): string =>
    scope ?? scopeAfterEdit(files ?? [], original, words).join('\n');
  function change(next: typeof draft): void {
    setDraft(next);
    onChange({ artifactId: artifact.id, text: next.words, files: files && linesOf(scopeOf(next)) });
  }
  return (
    <div className="flex flex-col gap-4 lg:flex-row">
      <Field label={t('editing', { name: artifact.name })} hint={t('hint')} className="flex-1">
        <Textarea
          autoFocus
          rows={22}
          className="font-mono text-xs/5"
          value={draft.words}
          onChange={({ target }) => change({ ...draft, words: target.value })}
        />
      </Field>
      {files && (
        <Field label={t('files')} hint={t('filesHint')} className="lg:w-80">
          <Textarea
            rows={8}
            spellCheck={false}
            className="font-mono text-xs/5"
            value={scopeOf(draft)}
            onChange={({ target }) => change({ ...draft, scope: target.value })}
          />
        </Field>
      )}
    </div>
  );
}

export const DocumentEditor = (props: EditorProps) => (
  <Loaded query={useFileText(props.runId, props.artifact.id)}>
    {(original) => <Fields {...props} original={original} />}
  </Loaded>
);
