import { useQuery } from '@tanstack/react-query';
import { useTRPC } from '../lib/trpc';

/** The built-in workflows that a project's page offers. The first is the default. */
export const useOfferedWorkflows = () =>
  useQuery(useTRPC().workflows.offered.queryOptions(undefined, { staleTime: 'static' })).data ?? [];
