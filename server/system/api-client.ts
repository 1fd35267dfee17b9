import {
  type TRPCClient,
  TRPCClientError,
  createTRPCClient,
  httpLink,
  httpSubscriptionLink,
  splitLink,
} from '@trpc/client';
import type { inferRouterOutputs } from '@trpc/server';
import { EventSource } from 'eventsource';
import type { AppRouter } from '../api/router';

export type Api = TRPCClient<AppRouter>;
export type RunView = inferRouterOutputs<AppRouter>['runs']['get'];

/** The server as the command line and runners reach it. */
export function connect({ url, token }: { url: string; token: string }): Api {
  const headers = { authorization: `Bearer ${token}` };
  const endpoint = `${url}/api/trpc`;
  const stream = httpSubscriptionLink({
    url: endpoint,
    EventSource,
    eventSourceOptions: {
      fetch: (input, init) => fetch(input, { ...init, headers: { ...init.headers, ...headers } }),
    },
  });
  const calls = httpLink({ url: endpoint, headers });
  return createTRPCClient<AppRouter>({
    links: [
      splitLink({ condition: ({ type }) => type === 'subscription', true: stream, false: calls }),
    ],
  });
}

/** What the server said when it refused a call. Absent when it could not be reached. */
export function refusalIn(error: unknown): TRPCClientError<AppRouter>['data'] {
  return error instanceof TRPCClientError ? (error as TRPCClientError<AppRouter>).data : undefined;
}
