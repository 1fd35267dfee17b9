import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import { lastSegment, pathAndAncestors } from '@/server/model/run/step-path';
import { useMessage } from './text';
import { type Run, useTRPC } from './trpc';

/** Titles come with the run: by default, the one whose page this is. */
function useOfRun<Part>(select: (run: Run) => Part, otherRun?: string): Part | undefined {
  const page = useParams<{ runId?: string }>();
  const runId = otherRun ?? page.runId ?? '';
  const options = useTRPC().runs.get.queryOptions(
    { runId },
    { enabled: runId !== '', refetchOnMount: false },
  );
  return useQuery({ ...options, select }).data;
}

/** What has no title keeps its own name. */
function useTitle(kind: keyof Run['titles'], otherRun?: string): (name: string) => string {
  const show = useMessage();
  const titles = useOfRun((run) => run.titles[kind], otherRun) ?? {};
  return (name) => {
    const title = Object.hasOwn(titles, name) ? titles[name] : undefined;
    return title ? show(title) : name;
  };
}

export const useStepName = (): ((id: string) => string) => useTitle('steps');

export const useDocumentName = (): ((file: string) => string) => useTitle('artifacts');

/** `stories/US-3/code` reads as `US-3 · Code`. */
export function usePathName(runId?: string): (path: string) => string {
  const stepName = useTitle('steps', runId);
  const items = new Map(Object.entries(useOfRun((run) => run.itemTitles, runId) ?? {}));
  return (path) => {
    const trail = pathAndAncestors(path).toReversed().slice(1);
    const names = trail.map((each) => items.get(each) ?? stepName(lastSegment(each)));
    return (names.length > 1 ? names.slice(1) : names).join(' · ');
  };
}
