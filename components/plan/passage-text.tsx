import { memo } from 'react';
import ReactMarkdown from 'react-markdown';
import type { Passage } from '@/server/stories/passages';
import { tableCells } from '@/server/text/markdown';
import { cn } from '../lib/cn';

const INLINE = ['strong', 'em', 'code', 'img'];
const BULLET = /^(\s*)([-*+•]|\d+[.)])\s+/;

/**
 * Only emphasis, code and the PRD's own pictures: a passage is a line or two, and there may be
 * hundreds.
 */
export const PassageText = memo(function PassageText({
  passage: { kind, text, level = 1 },
  files,
}: {
  passage: Passage;
  files: Map<string, string>;
}) {
  if (kind === 'code') {
    return (
      <pre tabIndex={0} className="max-h-40 overflow-auto font-mono text-xs text-muted">
        {text.replace(/^\s*(```|~~~).*\n?/gm, '')}
      </pre>
    );
  }
  const [marked = '', indent = '', marker] = (kind === 'text' && BULLET.exec(text)) || [];
  const words =
    kind === 'row' || kind === 'header'
      ? tableCells(text).filter(Boolean).join(' · ')
      : text.slice(marked.length);
  const img = ({ src, alt = '' }: { src?: unknown; alt?: string }) => {
    const address = [...files].find(([name]) => encodeURI(name) === src)?.[1];
    return address ? (
      <img src={address} alt={alt} className="max-h-64 rounded-md border" />
    ) : (
      <span className="text-muted">{alt}</span>
    );
  };
  return (
    <div
      className={cn(
        'flex gap-1.5 wrap-anywhere [&_code]:font-mono [&_code]:text-xs',
        indent && 'pl-4',
        kind === 'header' && 'text-xs text-muted',
        kind === 'heading' && ['font-semibold', level < 3 && 'text-base'],
      )}
    >
      {marker && <span className="shrink-0 text-muted">{/\d/.test(marker) ? marker : '•'}</span>}
      <div className="min-w-0">
        <ReactMarkdown
          allowedElements={INLINE}
          unwrapDisallowed
          urlTransform={(url) => url}
          components={{ img }}
        >
          {words.replace(/^(\d+)([.)])/, '$1\\$2')}
        </ReactMarkdown>
      </div>
    </div>
  );
});
