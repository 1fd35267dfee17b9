import { useMutation } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { type Inputs, type RunRequest, useTRPC } from '../lib/trpc';

export type Decision = Inputs['runs']['decide']['decision'];

/** What a page does once the reader has let the run go on. */
export const OnMovedOn = createContext<() => void>(() => undefined);

/** Decides a request once: `busy` stays true from the click until the request has left the page. */
export function useDecide(runId: string, { id, review }: RunRequest) {
  const onMovedOn = use(OnMovedOn);
  const approvalsLeft = review ? review.needed - review.approvals.length : 1;
  const leavesOpen = (decision: Decision): boolean =>
    decision.kind === 'approved' && !decision.override && approvalsLeft > 1;
  const { mutate, isPending, isSuccess, variables } = useMutation(
    useTRPC().runs.decide.mutationOptions({
      onMutate: ({ decision }) => decision.kind !== 'rejected' && !leavesOpen(decision),
      onSuccess: (_result, _input, movesOn) => movesOn && onMovedOn(),
    }),
  );
  const isOneOfSeveral = variables?.decision.kind === 'approved' && (review?.needed ?? 1) > 1;
  return {
    busy: isPending || (isSuccess && !isOneOfSeveral),
    decide: (decision: Decision): void => mutate({ runId, requestId: id, decision }),
  };
}
