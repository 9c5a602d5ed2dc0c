import { keepPreviousData, QueryClient, useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Listed } from '#base/paging';
import { ApiError, type Args, type ListOperation, type Operation, type Reply } from '#client';
import { api } from './api.js';

const REFRESH_MS = 5000;
const EAGER_REFRESH_MS = 1000;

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

/**
 * A GET that refreshes by itself, and sooner while it `expectsNews`.
 * While other `args` load, the last answer stays in view.
 */
export function useGet<Name extends Operation>(
  name: Name,
  args: Args<Name>,
  expectsNews?: (data: Reply<Name>) => boolean,
) {
  return useQuery<Reply<Name>>({
    queryKey: [name, args],
    queryFn: async ({ signal }) => (await api.call(name, args, signal)).reply,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data } }) => (data && expectsNews?.(data) ? EAGER_REFRESH_MS : REFRESH_MS),
  });
}

export interface Paging {
  number: number;
  previous: (() => void) | undefined;
  next: (() => void) | undefined;
}

/** One page of a list at a time, so that a refresh costs the same however far one has gone. */
export function usePages<Name extends ListOperation>(name: Name, args: Args<Name>, limit = 50) {
  const list = JSON.stringify([name, args]);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  if (trail.list !== list) setTrail({ list, cursors: [] });
  const cursors = trail.list === list ? trail.cursors : [];
  const given: unknown[] = args;
  const subjects = given.filter((arg) => typeof arg === 'string');
  const query = useGet(name, [
    ...subjects,
    { ...(given[subjects.length] as object), limit, cursor: cursors.at(-1) },
  ] as unknown as Args<Name>);
  const next = query.isPlaceholderData ? null : (query.data as Listed<unknown> | undefined)?.next;
  const paging: Paging = {
    number: cursors.length + 1,
    previous: cursors.length > 0 ? () => setTrail({ list, cursors: cursors.slice(0, -1) }) : undefined,
    next: next ? () => setTrail({ list, cursors: [...cursors, next] }) : undefined,
  };
  return { query, paging };
}

/** A write. `onDone` comes first, as it may leave a screen whose subject is gone; then all in view is read again. */
export function useWrite<Input, Result>(
  write: (input: Input) => Promise<Result>,
  onDone?: (result: Result) => void,
) {
  return useMutation({
    mutationFn: write,
    onSuccess(result) {
      onDone?.(result);
      setTimeout(() => queryClient.invalidateQueries());
    },
  });
}
