import { useMutation, useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Select } from '../ui/field';

const text = defineText({
  label: say('How to deliver', '交付方式'),
  pull_request: say('Open a pull request', '创建拉取请求'),
  update: say('Update the pull request', '更新拉取请求'),
  branch: say('Deliver a branch only', '仅交付分支'),
  base_branch: say('Move {branch}', '直接更新 {branch}'),
});

/** At the delivery gate: what approving will do. */
export function DeliveryChoice({ run }: { run: Run }) {
  const t = useText(text);
  const trpc = useTRPC();
  const ways = useQuery(
    trpc.steering.deliveries.queryOptions({ runId: run.id }, { meta: { live: true } }),
  );
  const choose = useMutation(
    trpc.steering.chooseDelivery.mutationOptions({ onSettled: () => ways.refetch() }),
  );
  if (!ways.data) return null;
  const { chosen, possible, hasPullRequest } = ways.data;
  return (
    <Select
      aria-label={t('label')}
      className="w-auto max-w-60"
      value={chosen}
      onChange={({ target }) =>
        choose.mutate({ runId: run.id, delivery: possible[target.selectedIndex] ?? chosen })
      }
    >
      {possible.map((way) => (
        <option key={way} value={way}>
          {t(way === 'pull_request' && hasPullRequest ? 'update' : way, { branch: run.baseBranch })}
        </option>
      ))}
    </Select>
  );
}
