import { useQuery } from '@tanstack/react-query';
import { type Outputs, useTRPC } from '../lib/trpc';
import type { Status } from '../ui/status';

export type AttemptBrief = Outputs['overview']['attempts'][number];

export const useAttempts = (runId: string) =>
  useQuery(useTRPC().overview.attempts.queryOptions({ runId }));

const BY_OUTCOME: Record<string, Status> = {
  passed: 'passed',
  failed: 'failed',
  asked: 'question',
  stuck: 'blocked',
};

export function attemptStatus({
  status,
  outcome,
}: {
  status: string;
  outcome: { kind: string } | null;
}): Status {
  if (outcome) return BY_OUTCOME[outcome.kind] ?? 'interrupted';
  return status === 'queued' ? 'ready' : 'running';
}
