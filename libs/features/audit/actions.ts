import { z } from 'zod';
import { invalidField } from '#base/refusal';
import { listOf, paging } from '#base/shapes';
import { type Columns, fileOf, formatChoice } from '#base/tables';
import { type Actor, action, type Change, holds, type Touch } from '#features/access';
import { gistOf } from './entry.js';
import { type AuditFilter, auditFilter, entryShape } from './shapes.js';
import type { AuditQuery, AuditStore, Heading } from './store.js';

type Row = { heading: Heading; touch: Touch; change: Change };

const cellOf = (value: unknown) =>
  value === null || typeof value === 'string' ? value : JSON.stringify(value);

const COLUMNS: Columns<Row> = {
  startedAt: ({ heading }) => heading.at,
  actor: ({ heading }) => heading.actor.name,
  actorKind: ({ heading }) => heading.actor.kind,
  action: ({ heading }) => heading.action,
  type: ({ touch }) => touch.type,
  name: ({ touch }) => touch.name,
  field: ({ change }) => change.field,
  from: ({ change }) => cellOf(change.from),
  to: ({ change }) => cellOf(change.to),
  targetId: ({ touch }) => touch.id,
  watchlistId: ({ touch }) => touch.watchlistId,
  actorId: ({ heading }) => heading.actor.id,
  entryId: ({ heading }) => heading.id,
};

/** A spreadsheet refuses a file with a longer cell. */
const MAX_CELL_CHARS = 32_767;
const clipped = (value: unknown) => {
  const cell = cellOf(value);
  return cell && cell.length > MAX_CELL_CHARS ? `${cell.slice(0, MAX_CELL_CHARS - 1)}…` : cell;
};
const XLSX_COLUMNS: Columns<Row> = {
  ...COLUMNS,
  from: ({ change }) => clipped(change.from),
  to: ({ change }) => clipped(change.to),
};

function queryOf(actor: Actor, filter: AuditFilter): AuditQuery {
  if (filter.productId && filter.watchId) throw invalidField('watchId', 'cannot be given with productId');
  return { ...filter, within: actor.watchlistIds, isAdmin: holds(actor, 'admin') };
}

export const createAuditActions = ({ store }: { store: AuditStore }) => ({
  listAudit: action(
    { role: 'editor', input: paging.extend(auditFilter), output: listOf(entryShape) },
    async (actor, { limit, cursor, count, ...filter }) => {
      const listed = await store.audit.list(queryOf(actor, filter), { limit, cursor, count });
      const items = listed.items.map(async ({ touches, ...heading }) => {
        const { target, ...gist } = gistOf(heading.action, touches);
        const list =
          target.id === target.watchlistId && !target.name ? await store.watchlists.get(target.id) : null;
        return { ...heading, ...gist, target: { ...target, name: list?.name ?? target.name } };
      });
      return { ...listed, items: await Promise.all(items) };
    },
  ),

  exportAudit: action(
    { role: 'editor', input: z.strictObject({ ...auditFilter, format: formatChoice }) },
    async (actor, { format, ...filter }) => {
      const query = queryOf(actor, filter);
      async function* rows() {
        for await (const { heading, touches } of store.audit.touches(query))
          yield touches.flatMap((touch) => touch.changes.map((change) => ({ heading, touch, change })));
      }
      return fileOf(format === 'xlsx' ? XLSX_COLUMNS : COLUMNS, rows(), { format, title: '', what: 'audit' });
    },
  ),
});
