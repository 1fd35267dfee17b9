import { MessageSquarePlus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { say } from '@/server/text/message';
import { useKey } from '../lib/keys';
import { pageNonce } from '../lib/nonce';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';
import { NewComment } from './composer';
import { HIGHLIGHT_STYLE, placeIn, useHighlights } from './highlights';
import { ThreadCard } from './thread-card';
import { useThreads } from './threads';

const text = defineText({ comment: say('Comment', '评论') });

interface Selected {
  quote: string;
  place: ReturnType<typeof placeIn>;
  top: number;
  left: number;
}

function selectionIn(root: HTMLElement | null): Selected | undefined {
  const selection = getSelection();
  if (!root || !selection?.rangeCount || !root.contains(selection.anchorNode)) return undefined;
  // A triple click on the last paragraph runs on past the document.
  const range = selection.getRangeAt(0).cloneRange();
  if (!root.contains(range.endContainer)) range.setEnd(root, root.childNodes.length);
  if (!root.contains(range.startContainer)) range.setStart(root, 0);
  const quote = range.toString().trim();
  const box = range.getBoundingClientRect();
  const frame = root.getBoundingClientRect();
  return quote
    ? {
        quote,
        place: placeIn(root, range),
        top: box.bottom - frame.top + 6,
        left: box.left - frame.left,
      }
    : undefined;
}

interface CommentableProps {
  runId: string;
  path: string;
  artifact: { id: number; name: string };
  children: ReactNode;
}

/** A document whose text can be selected and commented on, with its threads beside it. */
export function Commentable({ runId, path, artifact, children }: CommentableProps) {
  const t = useText(text);
  const root = useRef<HTMLDivElement>(null);
  const [selected, setSelected] = useState<Selected>();
  const [draft, setDraft] = useState<Selected>();
  const threads = useThreads(runId).filter(
    (thread) =>
      thread.path === path && thread.anchor.kind === 'text' && thread.anchor.file === artifact.name,
  );
  useHighlights(root, [
    ...threads.flatMap(({ resolved, quote, anchor }) =>
      resolved || anchor.kind !== 'text' ? [] : [{ quote, occurrence: anchor.occurrence }],
    ),
    ...(draft ? [{ quote: draft.quote, occurrence: draft.place.occurrence }] : []),
  ]);
  useKey('c', () => setDraft(selected), selected !== undefined);
  useEffect(() => {
    const follow = (): void => setSelected(selectionIn(root.current));
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, []);

  const near = ({ top, left }: Selected, width: string) => ({
    top,
    left: `max(0px, min(${left}px, 100% - ${width}))`,
  });
  return (
    <div className="@container">
      <style nonce={pageNonce()}>{HIGHLIGHT_STYLE}</style>
      <div className="flex flex-col gap-6 @3xl:flex-row">
        <div className="relative min-w-0 flex-1">
          <div ref={root}>{children}</div>
          {selected && !draft && (
            <Button
              size="small"
              className="absolute z-15 shadow-md"
              style={near(selected, '7rem')}
              onPointerDown={(event) => event.preventDefault()}
              onClick={() => setDraft(selected)}
            >
              <MessageSquarePlus />
              {t('comment')}
            </Button>
          )}
          {draft && (
            <div
              className="absolute z-15 w-88 max-w-full rounded-lg border bg-raised p-2 shadow-lg"
              style={near(draft, '22rem')}
            >
              <NewComment
                runId={runId}
                path={path}
                anchor={{
                  kind: 'text',
                  file: artifact.name,
                  artifactId: artifact.id,
                  ...draft.place,
                }}
                quote={draft.quote}
                onClose={() => setDraft(undefined)}
              />
            </div>
          )}
        </div>
        {threads.length > 0 && (
          <div className="flex shrink-0 flex-col gap-3 @3xl:w-76">
            {threads.map((thread) => (
              <ThreadCard key={thread.id} runId={runId} thread={thread} show="quote" />
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
