import { Check, ChevronRight, FileDiff, FileMinus, FilePlus, FileSymlink } from 'lucide-react';
import { useMemo, useState, useSyncExternalStore } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { Input } from '../ui/field';
import { Lazily } from '../ui/lazily';
import type { DiffFile } from './parse';
import { type TreeRow, treeOf } from './tree';
import type { Viewed } from './viewed';

const text = defineText({
  files: say('Changed files', '改动的文件'),
  filter: say('Filter files', '筛选文件'),
  none: say('No file matches.', '没有匹配的文件。'),
  viewed: say('viewed', '已查看'),
  added: say('added', '新增'),
  deleted: say('deleted', '删除'),
  renamed: say('renamed', '重命名'),
  modified: say('modified', '修改'),
});

const ICONS = {
  added: [FilePlus, 'text-good'],
  deleted: [FileMinus, 'text-bad'],
  renamed: [FileSymlink, 'text-muted'],
  modified: [FileDiff, 'text-muted'],
} as const;

const ROW_HEIGHT = 28;
const FILTER_FROM_FILES = 8;
/** Just below the page's header and a file's own. */
const READING_LINE = 120;

function onScroll(listener: () => void): () => void {
  addEventListener('scroll', listener, { passive: true });
  return () => removeEventListener('scroll', listener);
}

const fileInView = (): string | undefined =>
  [...document.querySelectorAll<HTMLElement>('[data-file]')].find(
    (element) => element.getBoundingClientRect().bottom > READING_LINE,
  )?.dataset.file;

interface FileTreeProps {
  files: DiffFile[];
  viewed: Viewed;
  onChoose(file: DiffFile): void;
}

export function FileTree({ files, viewed, onChoose }: FileTreeProps) {
  const t = useText(text);
  const [filter, setFilter] = useState('');
  const [closed, setClosed] = useState<string[]>([]);
  const current = useSyncExternalStore(onScroll, fileInView);
  const byName = useMemo(() => new Map(files.map((file) => [file.name, file])), [files]);
  const tree = useMemo(
    () =>
      treeOf(
        [...byName.keys()].filter((name) => name.toLowerCase().includes(filter.toLowerCase())),
      ),
    [byName, filter],
  );
  const rows = tree.filter(
    ({ path }) => !closed.some((folder) => path !== folder && path.startsWith(folder)),
  );
  const toggle = (folder: string): void =>
    setClosed(
      closed.includes(folder) ? closed.filter((each) => each !== folder) : [...closed, folder],
    );

  function drawRow({ path, label, depth }: TreeRow) {
    const file = byName.get(path);
    const isOpen = !closed.includes(path);
    const isViewed = file && viewed.has(file);
    const [Icon, colour] = file ? ICONS[file.change] : [ChevronRight, isOpen && 'rotate-90'];
    return (
      <li key={path}>
        <button
          type="button"
          title={path}
          aria-expanded={file ? undefined : isOpen}
          aria-current={path === current || undefined}
          onClick={() => (file ? onChoose(file) : toggle(path))}
          style={{ paddingLeft: 6 + depth * 12 }}
          className={cn(
            'flex h-7 w-full items-center gap-1.5 rounded-md pr-1.5 text-left -outline-offset-2 hover:bg-hover aria-[current]:bg-hover [&_svg]:size-3.5!',
            (!file || isViewed) && 'text-muted',
          )}
        >
          <Icon className={cn(colour)} />
          <span className="truncate">{label}</span>
          {file && <span className="sr-only">{t(file.change)}</span>}
          {isViewed && <Check role="img" aria-label={t('viewed')} className="ml-auto text-good" />}
        </button>
      </li>
    );
  }

  return (
    <nav
      aria-label={t('files')}
      className="flex max-h-80 shrink-0 flex-col gap-2 lg:sticky lg:top-15 lg:max-h-[calc(100dvh-9rem)] lg:w-60"
    >
      {files.length >= FILTER_FROM_FILES && (
        <Input
          type="search"
          aria-label={t('filter')}
          placeholder={t('filter')}
          className="shrink-0"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      {rows.length === 0 && <p className="px-1.5 text-muted">{t('none')}</p>}
      <ul className="relative overflow-y-auto">
        <Lazily items={rows} batch={60} heightOf={() => ROW_HEIGHT} placeholder="li">
          {(batch) => batch.map(drawRow)}
        </Lazily>
      </ul>
    </nav>
  );
}
