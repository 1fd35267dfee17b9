import type { Code } from '@/server/model/run/outcome';
import { OpenAppButton } from '../apps/open-app-button';
import type { Run } from '../lib/trpc';
import { useCostSentence } from '../run/report';
import { DeliveryCommits } from './delivery-changes';

/** Beside the report: the app to try, the commits that would be delivered, and the cost. */
export function DeliveryAside({ run, code }: { run: Run; code: Code }) {
  return (
    <div className="flex flex-col gap-4">
      <OpenAppButton run={run} />
      <DeliveryCommits run={run} code={code} />
      <p className="text-muted">{useCostSentence(run)}</p>
    </div>
  );
}
