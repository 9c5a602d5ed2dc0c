import { withoutQuery } from '#base/urls';
import { type Entry, type Failure, isServed } from './traffic.js';
import type { Asked } from './wanted.js';

export const WALL: Failure = {
  status: 'blocked',
  reason: 'The shop shows it only to a browser that has passed its check.',
};

const namesOf = (cookies: string[]) => cookies.map((cookie) => cookie.split('=', 1)[0]?.trim());

/**
 * Whether a page loads itself again: as it is, or with a cookie that its script has made. That is how shops
 * test for a browser, and to go on would be to get around their wall.
 */
export function isTestOfBrowser({ url, headers }: Asked, entries: Entry[]): boolean {
  const served = entries.flatMap(({ outcome, ...entry }) => (isServed(outcome) ? { ...entry, outcome } : []));
  const given = namesOf([
    ...(entries[0]?.asked.headers.cookie?.split(';') ?? []),
    ...served.flatMap(({ outcome }) => outcome.headers['set-cookie'] ?? []),
  ]);
  const hasOwnCookie = namesOf(headers.cookie?.split(';') ?? []).some((name) => !given.includes(name));
  return served.some(
    ({ kind, asked, outcome }) =>
      kind === 'page' &&
      !outcome.headers.location &&
      (asked.url === url || (hasOwnCookie && withoutQuery(asked.url) === withoutQuery(url))),
  );
}
