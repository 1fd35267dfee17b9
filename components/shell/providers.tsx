'use client';

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import {
  createTRPCClient,
  httpLink,
  httpSubscriptionLink,
  retryLink,
  splitLink,
} from '@trpc/client';
import { NextIntlClientProvider } from 'next-intl';
import { type ReactNode, createContext, useState } from 'react';
import { Toaster, toast } from 'sonner';
import type { AppRouter } from '@/server/api/router';
import { pageNonce } from '../lib/nonce';
import { pageKey } from '../lib/page-key';
import { useMessage } from '../lib/text';
import { TRPCProvider, errorCode, errorMessage } from '../lib/trpc';
import type { Preferences } from './preferences';

const url = '/api/trpc';

// Dialogs and menus lock the page's scrolling with a style of their own, and look for its nonce
// under this name.
Object.assign(globalThis, { __webpack_nonce__: pageNonce() });

/**
 * A browser gives a stream up for good on a 502 or 503, as from a server that is starting. Only a
 * refusal should end one.
 */
const reconnect = retryLink<AppRouter>({
  retry: ({ error }) => errorCode(error) === undefined,
  retryDelayMs: () => 1000,
});

export const ThemeContext = createContext<Preferences['theme']>('system');

const ErrorText = ({ error }: { error: unknown }) => useMessage()(errorMessage(error));

function createQueryClient(): QueryClient {
  const queries: QueryClient = new QueryClient({
    // The server is often on this machine, and then needs no network.
    defaultOptions: {
      queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
      mutations: { networkMode: 'always' },
    },
    queryCache: new QueryCache({
      onError(error, query) {
        const code = errorCode(error);
        // What the reader may no longer see, or what is gone, must not stay on the page.
        if (code === 'FORBIDDEN' || code === 'NOT_FOUND') query.setState({ data: undefined });
        if (code === 'UNAUTHORIZED' && location.pathname !== '/sign-in') {
          location.assign(`/sign-in?next=${encodeURIComponent(location.pathname)}`);
        }
      },
    }),
    mutationCache: new MutationCache({
      onError: (error, _input, _context, { meta }) =>
        void (meta?.quiet || toast.error(<ErrorText error={error} />, { duration: 10_000 })),
      // Whatever a person changed may show anywhere. A query that is costly to read opts out with
      // `staleTime: 'static'`.
      onSuccess: () => void queries.invalidateQueries(),
    }),
  });
  return queries;
}

export function Providers({
  preferences: { locale, theme },
  children,
}: {
  preferences: Preferences;
  children: ReactNode;
}) {
  const [queries] = useState(createQueryClient);
  const [client] = useState(() =>
    createTRPCClient<AppRouter>({
      links: [
        splitLink({
          condition: ({ type }) => type === 'subscription',
          true: [reconnect, httpSubscriptionLink({ url, connectionParams: pageKey })],
          false: httpLink({ url, headers: pageKey }),
        }),
      ],
    }),
  );
  return (
    <NextIntlClientProvider
      locale={locale}
      timeZone={Intl.DateTimeFormat().resolvedOptions().timeZone}
    >
      <ThemeContext value={theme}>
        <QueryClientProvider client={queries}>
          <TRPCProvider trpcClient={client} queryClient={queries}>
            {children}
            <Toaster
              theme={theme}
              position="top-center"
              toastOptions={{ className: 'font-sans' }}
            />
          </TRPCProvider>
        </QueryClientProvider>
      </ThemeContext>
    </NextIntlClientProvider>
  );
}
