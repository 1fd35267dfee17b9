import { useQuery } from '@tanstack/react-query';
import { usePathname, useRouter } from 'next/navigation';
import { useKey } from '../lib/keys';
import { routes } from '../lib/routes';
import { type Outputs, useTRPC } from '../lib/trpc';

export type Need = Outputs['overview']['needsYou'][number];

/** The page on which it can be decided. */
export const pageOfNeed = ({ kind, runId, path }: Need): string =>
  kind === 'held' ? routes.run(runId) : routes.decide(runId, path);

export function useNextNeedKey(): void {
  const router = useRouter();
  const pathname = usePathname();
  const pages = [
    ...new Set(useQuery(useTRPC().overview.needsYou.queryOptions()).data?.map(pageOfNeed)),
  ];
  useKey('n', () =>
    router.push(pages[(pages.indexOf(pathname) + 1) % pages.length] ?? routes.home),
  );
}
