import { z } from 'zod';
import { DAY_MS } from '#base/schedule';
import { id, text } from '#base/shapes';

/** A day stands for its first moment, or with `endMs` for its last. */
const moment = (endMs: number) =>
  z
    .union(
      [z.iso.datetime({ offset: true }), z.iso.date()],
      'must be a day or a time, such as 2026-12-31T09:00:00Z',
    )
    .transform((given) => new Date(Date.parse(given) + (given.includes('T') ? 0 : endMs)))
    .optional();

export const auditFilter = {
  watchlistId: id.optional(),
  productId: id.optional().describe('Each entry then has this product as its target, with its own changes.'),
  watchId: id.optional().describe('The same for a watch.'),
  actor: z.string().min(1).max(400).optional().describe('Its whole name, or its id.'),
  action: id.optional(),
  since: moment(0).describe('A time, or a day in UTC.'),
  until: moment(DAY_MS - 1).describe('A time, or a day in UTC. It is included.'),
  id: id.optional().describe('One entry.'),
};
export type AuditFilter = z.output<z.ZodObject<typeof auditFilter>>;

const target = z.object({
  type: z.string().describe('Such as `product`, `watch` or `watchlist`.'),
  id: z.string(),
  name: text,
  watchlistId: text,
});
const changes = z
  .array(z.object({ field: z.string(), from: z.unknown(), to: z.unknown() }))
  .describe('Secrets are masked. What was made has no `from`, and what was deleted no `to`.');

export const entryShape = z
  .object({
    id: z.string(),
    at: z.date(),
    actor: z.object({ kind: z.string(), id: text, name: z.string() }),
    action: z
      .string()
      .describe('The id of its operation, or `applyFeed`, `approvePrice` or `acceptMatches`.'),
    target: target.describe('Of an action on many things, their watchlist.'),
    changes,
    counts: z.record(z.string(), z.number()).describe('How many things it changed, by type.'),
    others: z
      .array(z.object({ target, changes }))
      .describe('The first things that it changed beside its target. The export has all.'),
  })
  .meta({ id: 'AuditEntry' });

export type Entry = z.output<typeof entryShape>;
