import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import { useMessage } from './text';
import { type Run, useTRPC } from './trpc';

/**
 * Titles come with the run: by default, the one whose page this is. What has none keeps its own
 * name.
 */
function useTitle(kind: keyof Run['titles'], otherRun?: string): (name: string) => string {
  const show = useMessage();
  const page = useParams<{ runId?: string }>();
  const runId = otherRun ?? page.runId ?? '';
  const options = useTRPC().runs.get.queryOptions(
    { runId },
    { enabled: runId !== '', refetchOnMount: false },
  );
  const titles = useQuery({ ...options, select: (run) => run.titles[kind] }).data ?? {};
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
  return (path) => {
    const segments = path.split('/');
    return (segments.length > 1 ? segments.slice(1) : segments).map(stepName).join(' · ');
  };
}
