import type { CheckResult } from '@/server/model/run/outcome';
import type { ProvenCriterion } from '@/server/stories/proof';
import { say } from '@/server/text/message';
import { shortCommit, useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { TestCounts } from '../repository/test-results';
import { Badge, Code } from '../ui/badge';
import { List } from '../ui/card';
import { StatusIcon, criterionStatus } from '../ui/status';
import { CriterionProof, type Place } from './criterion-proof';

const text = defineText({
  flaky: say('Passed on a second try', '重试后通过'),
  remembered: say('Passed earlier on this tree', '此前已在相同代码上通过'),
});

export function Criteria({
  place,
  criteria,
  verdicts = [],
}: {
  place: Place;
  criteria: string[];
  verdicts?: ProvenCriterion[];
}) {
  return (
    <List>
      {criteria.map((criterion, index) => {
        const verdict = verdicts.find((each) => each.index === index + 1);
        return (
          <li key={index} className="flex gap-2.5 px-3 py-2.5">
            <StatusIcon status={criterionStatus(verdict)} className="mt-0.5" />
            <div className="min-w-0 wrap-anywhere">
              <p>{criterion}</p>
              {verdict && <CriterionProof place={place} verdict={verdict} />}
            </div>
          </li>
        );
      })}
    </List>
  );
}

export function Checks({ checks }: { checks: CheckResult[] }) {
  const t = useText(text);
  const format = useFormat();
  return (
    <List>
      {checks.map(
        ({ name, command, commit, passed, remembered, flaky, milliseconds, tests }, index) => (
          <li key={index} className="flex flex-wrap items-center gap-x-2.5 gap-y-1 px-3 py-2.5">
            <StatusIcon status={passed ? 'passed' : 'failed'} />
            <span className="font-medium">{name}</span>
            <Code className="min-w-0 flex-1 basis-32">{command}</Code>
            {tests && <TestCounts tests={tests} />}
            {flaky && <Badge tone="warn">{t('flaky')}</Badge>}
            <span className="text-xs text-muted">
              {remembered ? t('remembered') : format.duration(milliseconds)}
            </span>
            <Code title={commit}>{shortCommit(commit)}</Code>
          </li>
        ),
      )}
    </List>
  );
}
