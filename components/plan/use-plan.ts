import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { toast } from 'sonner';
import type { Story } from '@/server/model/definitions/story';
import { Quotable } from '@/server/stories/passages';
import { findPlanFault } from '@/server/stories/story';
import { routes } from '../lib/routes';
import { useMessage } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';

export type Plan = Outputs['plan']['get'];

export const planRoute = (runId: string): string => `${routes.run(runId)}/plan`;

export const usePlan = (runId: string) =>
  useQuery(useTRPC().plan.get.queryOptions({ runId }, { meta: { live: true } }));

export interface Prd {
  quotable: Quotable;
  /** For each passage, the stories that cite it. */
  cited: string[][];
  /** The addresses of its pictures, by name. */
  files: Map<string, string>;
}

export function usePrd(runId: string, hash: string | undefined, stories: Story[]) {
  const { data, error, refetch } = useQuery(
    useTRPC().plan.passages.queryOptions({ runId, hash: hash ?? '' }, { staleTime: 'static' }),
  );
  const quotable = useMemo(() => data && new Quotable(data.passages), [data]);
  const prd = useMemo(
    (): Prd | undefined =>
      data &&
      quotable && {
        quotable,
        cited: quotable.coverage(stories),
        files: new Map(data.attachments.map(({ name, id }) => [name, routes.file(runId, id)])),
      },
    [data, quotable, stories, runId],
  );
  return { data: prd, error, refetch };
}

export interface Editor {
  /** Resolves to whether the edit was saved. One that was not has been explained. */
  save(stories: Story[]): Promise<boolean>;
  undo?: () => void;
  busy: boolean;
}

/**
 * Each edit is saved at once. Undo goes back through this page's own edits, for as long as nobody
 * else has made one.
 */
export function useEditor(runId: string, plan: Plan): Editor {
  const trpc = useTRPC();
  const queries = useQueryClient();
  const show = useMessage();
  const [history, setHistory] = useState<{ version?: string; earlier: Story[][] }>({ earlier: [] });
  const edit = useMutation(trpc.plan.edit.mutationOptions());
  const earlier = history.version === plan.version && plan.status === 'gate' ? history.earlier : [];

  async function put(stories: Story[], remembered: Story[][]): Promise<boolean> {
    const fault = findPlanFault(stories);
    if (fault) toast.error(show(fault));
    const saved = fault
      ? undefined
      : await edit
          .mutateAsync({ runId, version: plan.version ?? '', stories })
          .catch(() => undefined);
    if (!saved) return false;
    queries.setQueryData(trpc.plan.get.queryKey({ runId }), saved);
    setHistory({ version: saved.version, earlier: remembered });
    return true;
  }
  const last = earlier.at(-1);
  return {
    save: (stories) => put(stories, [...earlier, plan.stories]),
    undo: last && (() => void put(last, earlier.slice(0, -1))),
    busy: edit.isPending,
  };
}
