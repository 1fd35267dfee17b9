import { ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { Badge } from '../ui/badge';
import { DiffLines, type DiffPlace } from './diff-lines';
import { LINE_HEIGHT } from './line';
import type { DiffFile } from './parse';
import type { Viewed } from './viewed';

const text = defineText({
  viewed: say('Viewed', '已查看'),
  added: say('New', '新增'),
  deleted: say('Deleted', '已删除'),
  noLines: say(
    'No lines to show: the file is binary or empty, or only its name or mode changed.',
    '没有可显示的行：文件为二进制或空文件，或仅名称、权限有变。',
  ),
});

/** A longer file starts closed, so that it does not bury the others. */
const OPEN_UP_TO_LINES = 1000;
const HEADING_HEIGHT = 50;

const lengthOf = ({ hunks }: DiffFile): number =>
  hunks.reduce((total, { lines }) => total + lines.length, 0);

const startsOpen = (file: DiffFile, viewed: Viewed): boolean =>
  !viewed.has(file) && lengthOf(file) <= OPEN_UP_TO_LINES;

export const heightOfFile = (file: DiffFile, viewed: Viewed): number =>
  HEADING_HEIGHT + (startsOpen(file, viewed) ? lengthOf(file) * LINE_HEIGHT : 0);

export function Tally({ files }: { files: DiffFile[] }) {
  const sum = (key: 'additions' | 'deletions'): number =>
    files.reduce((total, file) => total + file[key], 0);
  return (
    <span className="shrink-0 font-mono text-xs">
      <span className="text-good">+{sum('additions')}</span>{' '}
      <span className="text-bad">−{sum('deletions')}</span>
    </span>
  );
}

interface FileChangesProps {
  file: DiffFile;
  place: DiffPlace;
  viewed: Viewed;
  isSplit: boolean;
  /** Each new value brings the file into view. */
  chosen?: object;
}

export function FileChanges({ file, place, viewed, isSplit, chosen }: FileChangesProps) {
  const t = useText(text);
  const box = useRef<HTMLDivElement>(null);
  const [toggled, setToggled] = useState<boolean>();
  const isOpen = toggled ?? startsOpen(file, viewed);
  useEffect(() => {
    if (chosen) box.current?.scrollIntoView();
  }, [chosen]);

  function setOpen(open: boolean): void {
    // Closing a file from its middle would otherwise leave the reader among later ones.
    if ((box.current?.getBoundingClientRect().top ?? 0) < 0) box.current?.scrollIntoView();
    setToggled(open);
  }

  return (
    <div
      ref={box}
      role="group"
      aria-label={file.name}
      data-file={file.name}
      className="-scroll-mt-5 overflow-clip rounded-lg border"
    >
      <div className={cn('sticky top-12 z-1 flex items-center bg-subtle', isOpen && 'border-b')}>
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex min-w-0 flex-1 items-center gap-2 px-3 py-2 text-left -outline-offset-2"
        >
          <ChevronRight className={cn('size-3.5! text-muted', isOpen && 'rotate-90')} />
          <span className="min-w-0 font-mono text-xs/5 font-medium wrap-anywhere">
            {file.renamedFrom && `${file.renamedFrom} → `}
            {file.name}
          </span>
          {(file.change === 'added' || file.change === 'deleted') && (
            <Badge className="max-sm:hidden">{t(file.change)}</Badge>
          )}
        </button>
        <Tally files={[file]} />
        <label className="flex shrink-0 cursor-pointer items-center gap-1.5 px-3 py-2 text-xs text-muted">
          <input
            type="checkbox"
            className="size-3.5 accent-accent-solid"
            checked={viewed.has(file)}
            onChange={({ target }) => {
              viewed.set(file, target.checked);
              setOpen(!target.checked);
            }}
          />
          {t('viewed')}
        </label>
      </div>
      {isOpen && file.hunks.length > 0 && <DiffLines file={file} place={place} isSplit={isSplit} />}
      {isOpen && file.hunks.length === 0 && <p className="p-3 text-muted">{t('noLines')}</p>}
    </div>
  );
}
