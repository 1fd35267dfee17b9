import { createPatch } from 'diff';
import { useMemo } from 'react';
import { say } from '@/server/text/message';
import { useFileText } from '../lib/files';
import { defineText, useText } from '../lib/text';
import { Loaded } from '../ui/states';
import { Line, ManyRows } from './line';
import { parsePatch } from './parse';

const text = defineText({
  same: say('Nothing was changed.', '没有任何改动。'),
  tooMany: say('Too much was changed to compare.', '改动过多，无法比较。'),
});

const COMPARE_FOR_MS = 1000;

export function TextDiff({ before, after }: { before: string; after: string }) {
  const t = useText(text);
  const hunks = useMemo(() => {
    const patch = createPatch('text', `${before.trimEnd()}\n`, `${after.trimEnd()}\n`, '', '', {
      timeout: COMPARE_FOR_MS,
    });
    return patch === undefined ? undefined : parsePatch(patch).flatMap((file) => file.hunks);
  }, [before, after]);
  if (!hunks?.length) return <p className="text-muted">{t(hunks ? 'same' : 'tooMany')}</p>;
  return (
    <div className="overflow-hidden rounded-lg border bg-surface">
      <ManyRows rows={hunks.flatMap(({ lines }) => [undefined, ...lines]).slice(1)}>
        {(line, index) =>
          line ? (
            <Line key={index} line={line} />
          ) : (
            <div key={index} className="h-3 border-y bg-subtle" />
          )
        }
      </ManyRows>
    </div>
  );
}

export function ArtifactDiff({
  runId,
  before,
  after,
}: {
  runId: string;
  before: { id: number };
  after: { id: number };
}) {
  const older = useFileText(runId, before.id);
  const newer = useFileText(runId, after.id);
  return (
    <Loaded query={older}>
      {(old) => <Loaded query={newer}>{(now) => <TextDiff before={old} after={now} />}</Loaded>}
    </Loaded>
  );
}
