import { z } from 'zod';
import { faultyFields, invalidField } from '#base/refusal';
import { id } from '#base/shapes';
import { type Actor, ROLES, type Role } from './actor.js';

export type Rights = Pick<Actor, 'role' | 'watchlistIds'>;

export const role = z.enum(ROLES);

/** The id of a deleted watchlist stays in it, so that a limit never falls away. */
export const limit = z
  .array(id)
  .min(1, 'must name at least one watchlist')
  .max(1000)
  .transform((ids) => [...new Set(ids)])
  .nullable()
  .describe('The only watchlists that it reaches, or null for all. An admin cannot be limited.');

/** What both allow. That may be no watchlist at all. */
export function cappedBy(own: Rights, owner: Rights): Rights {
  const [mine, theirs] = [own.watchlistIds, owner.watchlistIds];
  return {
    role: ROLES.indexOf(own.role) < ROLES.indexOf(owner.role) ? own.role : owner.role,
    watchlistIds: mine && theirs ? mine.filter((one) => theirs.includes(one)) : (mine ?? theirs),
  };
}

/** Throws unless a role can be given this limit. What it `had` may stay, also if that has been deleted. */
export async function checkLimit(
  watchlists: { get(id: string): Promise<unknown> },
  given: { role: Role | null; watchlistIds: string[] | null },
  had: string[] | null = null,
): Promise<void> {
  if (!given.watchlistIds) return;
  if (given.role === 'admin')
    throw invalidField('watchlistIds', 'cannot limit an admin, who reaches all. Choose another role');
  const errors = [];
  for (const [index, one] of given.watchlistIds.entries())
    if (!had?.includes(one) && !(await watchlists.get(one)))
      errors.push({ field: `watchlistIds[${index}]`, message: `there is no watchlist "${one}"` });
  if (errors.length > 0) throw faultyFields('unusable', errors);
}
