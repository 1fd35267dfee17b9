import { ChevronsDown, CircleX, Download, Search } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { download } from '../lib/files';
import { defineText, useText } from '../lib/text';
import { Button, IconButton } from '../ui/button';
import type { Transcript } from './transcript';

const text = defineText({
  search: say('Search the log', '搜索日志'),
  found: say(
    '{count, plural, =0 {No matches} other {{position} of #}}',
    '{count, plural, =0 {无匹配} other {第 {position} 处，共 # 处}}',
  ),
  failure: say('Jump to the first failure', '跳到第一处失败'),
  follow: say('Follow', '跟随'),
  download: say('Download the log', '下载日志'),
});

interface LogToolbarProps {
  transcript: Transcript;
  name: string;
  following: boolean;
  onFollow(following: boolean): void;
  onJump(index: number): void;
}

export function LogToolbar({ transcript, name, following, onFollow, onJump }: LogToolbarProps) {
  const t = useText(text);
  const [search, setSearch] = useState({ words: '', position: 0 });
  const { firstFailure } = transcript;
  const count = transcript.search(search.words).length;

  function find(words: string, wanted: number): void {
    const matches = transcript.search(words);
    const position = (wanted + matches.length) % (matches.length || 1);
    setSearch({ words, position });
    if (matches[position] !== undefined) onJump(matches[position]);
  }

  return (
    <div className="flex h-10 shrink-0 items-center gap-1 border-b bg-surface pr-1.5 pl-3">
      <Search className="size-3.5 text-muted" />
      <input
        type="search"
        aria-label={t('search')}
        placeholder={t('search')}
        value={search.words}
        onChange={({ target }) => find(target.value, 0)}
        onKeyDown={({ key, shiftKey }) =>
          key === 'Enter' && find(search.words, search.position + (shiftKey ? -1 : 1))
        }
        className="h-7 min-w-0 flex-1 rounded px-1 placeholder:text-muted"
      />
      <span aria-live="polite" className="px-1 text-xs whitespace-nowrap text-muted tabular-nums">
        {search.words && t('found', { count, position: search.position + 1 })}
      </span>
      {firstFailure !== undefined && (
        <IconButton label={t('failure')} className="text-bad" onClick={() => onJump(firstFailure)}>
          <CircleX />
        </IconButton>
      )}
      <Button
        variant="ghost"
        size="small"
        aria-pressed={following}
        onClick={() => onFollow(!following)}
      >
        <ChevronsDown />
        {t('follow')}
      </Button>
      <IconButton
        label={t('download')}
        onClick={() => download(`${name}.log`, transcript.toString())}
      >
        <Download />
      </IconButton>
    </div>
  );
}
