import { QueryClient } from '@tanstack/react-query';
import { ApiError } from '#client';

export const REFRESH_MS = 5000;
export const SESSION = ['session'];

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      refetchInterval: REFRESH_MS,
      // The service is often on this machine, where it answers without a network.
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && !(error instanceof ApiError && error.status > 0),
    },
    mutations: { networkMode: 'always' },
  },
});

/** For a query that sends requests to a shop, or a file: it runs once, and is forgotten with its screen. */
export const ONLY_ONCE = { staleTime: 'static', refetchInterval: false, gcTime: 0 } as const;
