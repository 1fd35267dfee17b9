import { createPatch } from 'diff';
import { useMemo } from 'react';
import { say } from '@/server/text/message';
import { useFileText } from '../lib/files';
import { defineText, useText } from '../lib/text';
import { Loaded } from '../ui/states';
import { Line, ManyLines } from './diff-lines';
import { parsePatch } from './parse';

const text = defineText({
  same: say('Nothing was changed.', '没有任何改动。'),
  tooMany: say('Too much was changed to compare.', '改动过多，无法比较。'),
});

const COMPARE_FOR_MS = 1000;

export function TextDiff({ before, after }: { before: string; after: string }) {
  const t = useText(text);
  const lines = useMemo(() => {
    const patch = createPatch('text', `${before.trimEnd()}\n`, `${after.trimEnd()}\n`, '', '', {
      timeout: COMPARE_FOR_MS,
    });
    return patch === undefined ? undefined : parsePatch(patch).flatMap((file) => file.lines);
  }, [before, after]);
  if (!lines?.length) return <p className="text-muted">{t(lines ? 'same' : 'tooMany')}</p>;
  return (
    <div className="overflow-hidden rounded-lg border bg-surface">
      <ManyLines lines={lines}>{(line, index) => <Line key={index} line={line} />}</ManyLines>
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
