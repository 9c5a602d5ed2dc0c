import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ApiError } from '#client';
import { explain } from '../format/errors.js';

export function ErrorNote({ error, children }: { error: Error | null; children?: ReactNode }) {
  if (!error) return null;
  return (
    <div className="note bad" role="alert">
      <p>{explain(error)}</p>
      {children}
    </div>
  );
}

export function Empty({ title, text, children }: { title: string; text?: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <p className="empty-title">{title}</p>
      {text && <p>{text}</p>}
      {children}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

/** A failed refresh leaves the last data in view, and says so. What is left of another view cannot be acted on. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}) {
  const { data, error, refetch } = query;
  if (data === undefined && !error) return <Loading />;
  if (error instanceof ApiError && error.status === 404)
    return (
      <Empty title={error.message}>
        <p>
          It may have been deleted. <Link href="~/">Go to the overview</Link>
        </p>
      </Empty>
    );
  return (
    <>
      <ErrorNote error={error}>
        {data !== undefined && <p>What you see may be out of date.</p>}
        <button type="button" className="small" onClick={() => refetch()}>
          Try again
        </button>
      </ErrorNote>
      <div className="loaded" inert={query.isPlaceholderData}>
        {data !== undefined && children(data)}
      </div>
    </>
  );
}

interface ItemsProps<Item> {
  query: UseQueryResult<{ items: Item[] }>;
  /** Shown if there are none; a text is the title of an `Empty`. */
  none: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function Items<Item>({ query, none, children }: ItemsProps<Item>) {
  const empty = typeof none === 'string' ? <Empty title={none} /> : none;
  return <Loaded query={query}>{({ items }) => (items.length === 0 ? empty : children(items))}</Loaded>;
}
