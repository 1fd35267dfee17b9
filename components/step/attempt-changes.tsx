import { useState } from 'react';
import type { Code } from '@/server/model/run/outcome';
import { say } from '@/server/text/message';
import { DiffView } from '../diff/diff-view';
import { defineText, useText } from '../lib/text';
import type { Attempt } from '../lib/trpc';
import { Segmented } from '../ui/segmented';
import { codeOf } from './outputs';

const text = defineText({
  label: say('Which changes', '改动范围'),
  round: say('This round', '本轮'),
  whole: say('All rounds so far', '截至本轮的全部'),
});

export function AttemptChanges({
  runId,
  attempts,
  attempt,
  code,
}: {
  runId: string;
  attempts: Attempt[];
  attempt: Attempt;
  code: Code;
}) {
  const t = useText(text);
  const [extent, setExtent] = useState<'round' | 'whole'>('round');
  // A gate of the run shows what changed since the last decision by itself.
  const earlier = attempt.itemId
    ? codeOf(attempts.findLast((each) => each.round < attempt.round && codeOf(each)))
    : undefined;
  return (
    <div className="flex flex-col gap-3">
      {earlier && (
        <Segmented
          label={t('label')}
          value={extent}
          onChange={setExtent}
          options={[
            { value: 'round', label: t('round') },
            { value: 'whole', label: t('whole') },
          ]}
        />
      )}
      <DiffView
        runId={runId}
        range={code}
        since={extent === 'round' ? earlier : undefined}
        path={attempt.path}
      />
    </div>
  );
}
