import { useQuery } from '@tanstack/react-query';
import type { Thread } from '@/server/model/people/comment';
import { useTRPC } from '../lib/trpc';

const NONE: Thread[] = [];

export const useThreads = (runId: string): Thread[] =>
  useQuery(useTRPC().review.threads.queryOptions({ runId })).data ?? NONE;
