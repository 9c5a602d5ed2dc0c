import { useEffect, useEffectEvent } from 'react';
import { useSearchParams } from 'wouter';
import type { Listed } from '#base/paging';
import type { Args, ListOperation } from '#client';
import { useGet } from './queries.js';

export interface Paging {
  number: number;
  size: number;
  /** Of items, on all pages. */
  total: number | undefined;
  previous: (() => void) | undefined;
  next: (() => void) | undefined;
}

/**
 * One page of a list at a time, so that a refresh costs the same however far one has gone. The page is in the
 * address, and the way to it in the browser's history; from a bookmark, the way back leads to the first page.
 */
export function usePages<Name extends ListOperation>(name: Name, args: Args<Name>, size = 50) {
  const [params, setParams] = useSearchParams();
  const cursor = params.get('cursor');
  const number = cursor ? Number(params.get('page')) || 2 : 1;
  const trail: string[] = (cursor && history.state?.trail) || [];

  function turnTo(to: string | undefined, page: number, before: string[], replace = false) {
    const next = new URLSearchParams(location.search);
    if (to) {
      next.set('page', String(page));
      next.set('cursor', to);
    } else {
      next.delete('page');
      next.delete('cursor');
    }
    setParams(next, { replace, state: { trail: before } });
  }
  const back = (replace: boolean) => turnTo(trail.at(-1), number - 1, trail.slice(0, -1), replace);

  const given: unknown[] = args;
  const subjects = given.filter((arg) => typeof arg === 'string');
  const asked = { ...(given[subjects.length] as object), limit: size, cursor, count: true };
  const query = useGet(name, [...subjects, asked] as unknown as Args<Name>);
  const listed = query.isPlaceholderData ? undefined : (query.data as Listed<unknown> | undefined);

  const isEmptied = cursor !== null && listed?.items.length === 0;
  const leave = useEffectEvent(() => back(true));
  useEffect(() => {
    if (isEmptied && cursor) leave();
  }, [isEmptied, cursor]);

  const next = listed?.next;
  const paging: Paging = {
    number,
    size,
    total: listed?.total,
    previous: cursor ? () => back(false) : undefined,
    next: next ? () => turnTo(next, number + 1, cursor ? [...trail, cursor] : []) : undefined,
  };
  // An emptied page says nothing of the whole list, not even while the one before it loads.
  const { items, total } = (query.data as Listed<unknown> | undefined) ?? {};
  const isMisleading = items?.length === 0 && (!!total || query.isPlaceholderData);
  return { query: isMisleading ? ({ ...query, data: undefined } as typeof query) : query, paging };
}
