import { useQuery } from '@tanstack/react-query';
import { FileDiff } from 'lucide-react';
import type { ComponentProps } from 'react';
import type { Code } from '@/server/model/run/outcome';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Disclosure } from '../ui/disclosure';
import { Lazily } from '../ui/lazily';
import { Empty, Loaded } from '../ui/states';
import { DiffLines, LINE_HEIGHT } from './diff-lines';
import { type DiffFile, parsePatch } from './parse';

const text = defineText({
  none: say('No changes', '没有改动'),
  files: say('{count, plural, one {# file} other {# files}} changed', '{count} 个文件有改动'),
  noLines: say(
    'No lines to show: the file is binary or empty, or only its name or mode changed.',
    '没有可显示的行：文件为二进制或空文件，或仅名称、权限有变。',
  ),
});

/** A longer file starts closed, so that it does not bury the others. */
const OPEN_UP_TO_LINES = 1000;
const HEADING_HEIGHT = 50;

function Tally({ files }: { files: DiffFile[] }) {
  const sum = (key: 'additions' | 'deletions'): number =>
    files.reduce((total, file) => total + file[key], 0);
  return (
    <span className="shrink-0 font-mono text-xs">
      <span className="text-good">+{sum('additions')}</span>{' '}
      <span className="text-bad">−{sum('deletions')}</span>
    </span>
  );
}

const startsOpen = ({ lines }: DiffFile): boolean => lines.length <= OPEN_UP_TO_LINES;

function FileChanges({ file, place }: ComponentProps<typeof DiffLines>) {
  const t = useText(text);
  const summary = (
    <>
      <span className="min-w-0 flex-1 font-mono text-xs font-medium wrap-anywhere">
        {file.renamedFrom && `${file.renamedFrom} → `}
        {file.name}
      </span>
      <Tally files={[file]} />
    </>
  );
  return (
    <Disclosure
      defaultOpen={startsOpen(file)}
      className="overflow-clip rounded-lg border"
      summaryClassName="bg-subtle px-3 py-2"
      summary={summary}
    >
      {file.lines.length > 0 ? (
        <DiffLines file={file} place={place} />
      ) : (
        <p className="border-t p-3 text-muted">{t('noLines')}</p>
      )}
    </Disclosure>
  );
}

interface DiffViewProps {
  runId: string;
  range: Code;
  /** Keeps to the files of this other range, which leaves out what a merge brought in. */
  within?: Code;
  /** The step that comments on it belong to. */
  path: string;
}

export function DiffView({ runId, range, within = range, path }: DiffViewProps) {
  const t = useText(text);
  const trpc = useTRPC();
  const options = (of: Code) =>
    trpc.runs.diff.queryOptions(
      { runId, range: { base: of.base, head: of.head } },
      { staleTime: 'static', select: parsePatch },
    );
  const diff = useQuery(options(range));
  const scope = useQuery(options(within));
  const names = new Set(scope.data?.map(({ name }) => name));
  const data = scope.data && diff.data?.filter(({ name }) => names.has(name));
  return (
    <Loaded
      query={{
        data,
        error: diff.error ?? scope.error,
        refetch: () => [diff.refetch(), scope.refetch()],
      }}
    >
      {(files) =>
        files.length === 0 ? (
          <Empty icon={<FileDiff />} title={t('none')} />
        ) : (
          <div className="flex flex-col gap-3">
            <p className="flex items-center gap-3 text-muted">
              {t('files', { count: files.length })}
              <Tally files={files} />
            </p>
            <Lazily
              items={files}
              batch={6}
              heightOf={(file) =>
                HEADING_HEIGHT + (startsOpen(file) ? file.lines.length * LINE_HEIGHT : 0)
              }
            >
              {(batch) =>
                batch.map((file) => (
                  <FileChanges
                    key={file.name}
                    file={file}
                    place={{ runId, path, head: range.head }}
                  />
                ))
              }
            </Lazily>
          </div>
        )
      }
    </Loaded>
  );
}
