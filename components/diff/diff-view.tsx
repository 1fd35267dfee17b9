import { useQuery } from '@tanstack/react-query';
import { FileDiff, ListTree } from 'lucide-react';
import { useState } from 'react';
import type { Code } from '@/server/model/run/outcome';
import { say } from '@/server/text/message';
import { useStored } from '../lib/stored';
import { defineText, useText } from '../lib/text';
import { useTRPCClient } from '../lib/trpc';
import { useIsWideScreen } from '../lib/wide-screen';
import { IconButton } from '../ui/button';
import { Lazily } from '../ui/lazily';
import { Segmented } from '../ui/segmented';
import { Empty, Loaded } from '../ui/states';
import type { DiffPlace } from './diff-lines';
import { FileChanges, Tally, heightOfFile } from './file-changes';
import { FileTree } from './file-tree';
import { type DiffFile, parsePatch } from './parse';
import { useViewed } from './viewed';

const text = defineText({
  none: say('No changes', '没有改动'),
  files: say('{count, plural, one {# file} other {# files}} changed', '{count} 个文件有改动'),
  viewed: say('{count} of {total} viewed', '已查看 {count}/{total}'),
  tree: say('File tree', '文件树'),
  layout: say('Layout of the diff', '差异的显示方式'),
  unified: say('Unified', '合并'),
  split: say('Split', '并排'),
});

function Files({ files, place }: { files: DiffFile[]; place: DiffPlace }) {
  const t = useText(text);
  const viewed = useViewed(place.runId);
  const isWide = useIsWideScreen();
  const [layout = 'unified', setLayout] = useStored('diff layout');
  const [treeToggled, setTreeToggled] = useState<boolean>();
  const [chosen, setChosen] = useState<{ file: DiffFile }>();
  const showsTree = treeToggled ?? (isWide && files.length > 1);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center gap-3 whitespace-nowrap text-muted">
        <IconButton
          label={t('tree')}
          aria-pressed={showsTree}
          onClick={() => setTreeToggled(!showsTree)}
        >
          <ListTree />
        </IconButton>
        <span className="truncate">{t('files', { count: files.length })}</span>
        <Tally files={files} />
        <span className="ml-auto text-xs tabular-nums">
          {t('viewed', { count: files.filter(viewed.has).length, total: files.length })}
        </span>
        {isWide && (
          <Segmented
            label={t('layout')}
            value={layout}
            onChange={setLayout}
            options={[
              { value: 'unified', label: t('unified') },
              { value: 'split', label: t('split') },
            ]}
          />
        )}
      </div>
      <div className="flex flex-col gap-4 lg:flex-row lg:items-start">
        {showsTree && (
          <FileTree files={files} viewed={viewed} onChoose={(file) => setChosen({ file })} />
        )}
        <div className="flex min-w-0 flex-1 flex-col gap-3">
          <Lazily
            items={files}
            batch={6}
            heightOf={(file) => heightOfFile(file, viewed)}
            needed={chosen?.file}
          >
            {(batch) =>
              batch.map((file) => (
                <FileChanges
                  key={file.name}
                  file={file}
                  place={place}
                  viewed={viewed}
                  isSplit={isWide && layout === 'split'}
                  chosen={chosen?.file === file ? chosen : undefined}
                />
              ))
            }
          </Lazily>
        </div>
      </div>
    </div>
  );
}

interface DiffViewProps {
  runId: string;
  range: Code;
  /** An earlier version of the same work. Only what changed since is shown. */
  since?: Code;
  /** The step that comments on it belong to. */
  path: string;
}

export function DiffView({ runId, range, since, path }: DiffViewProps) {
  const t = useText(text);
  const client = useTRPCClient();
  const queryKey = ['diff', runId, range.base, range.head, since?.base, since?.head];
  const query = useQuery({
    queryKey,
    staleTime: 'static',
    select: parsePatch,
    queryFn: () =>
      since
        ? client.review.diffOfVersions.query({ runId, earlier: since, later: range })
        : client.runs.diff.query({ runId, range }),
  });
  return (
    <Loaded query={query}>
      {(files) =>
        files.length === 0 ? (
          <Empty icon={<FileDiff />} title={t('none')} />
        ) : (
          <Files key={queryKey.join()} files={files} place={{ runId, path, head: range.head }} />
        )
      }
    </Loaded>
  );
}
