import { Link } from 'wouter';
import {
  authorInWords,
  changeInWords,
  countsInWords,
  deedInWords,
  type ItemOf,
  targetInWords,
  withQuery,
} from '#client';
import { useGet } from '../../api/queries.js';
import { useMay } from '../../api/session.js';
import { formatDateTime } from '../../format/time.js';
import { Card } from '../../ui/layout.js';
import { type Column, Rows } from '../../ui/table.js';

export type Entry = ItemOf<'listAudit'>;

const RECENT = 10;
const MAX_LINE_CHARS = 300;

export function Changes({ changes }: Pick<Entry, 'changes'>) {
  return changes.map((change) => {
    const line = changeInWords(change);
    return (
      <p key={change.field} className="change">
        {line.length > MAX_LINE_CHARS ? `${line.slice(0, MAX_LINE_CHARS)}…` : line}
      </p>
    );
  });
}

/** A product or a watch leads to its own entries, which are there also when it is gone. */
export function Target({ target }: Pick<Entry, 'target'>) {
  const filter = { product: 'productId', watch: 'watchId' }[target.type];
  const name = targetInWords(target);
  return filter ? <Link href={withQuery('~/audit', { [filter]: target.id })}>{name}</Link> : name;
}

export const WHEN_AND_WHO: Column<Entry>[] = [
  { name: 'When', cell: ({ at }) => formatDateTime(at) },
  { name: 'Who', kind: 'remark', cell: ({ actor }) => authorInWords(actor) },
];

const COLUMNS: Column<Entry>[] = [
  ...WHEN_AND_WHO,
  {
    name: 'What',
    kind: 'remark',
    cell: (entry) => (
      <>
        {deedInWords(entry.action)}
        <p className="detail">{countsInWords(entry)}</p>
      </>
    ),
  },
  { name: 'Changes', kind: 'prose', cell: ({ changes }) => <Changes changes={changes} /> },
];

type About = { productId: string } | { watchId: string };

function Recent({ about }: { about: About }) {
  const query = useGet('listAudit', [{ ...about, limit: RECENT }]);
  return (
    <Card title="Who changed it" actions={<Link href={withQuery('~/audit', about)}>All entries</Link>}>
      <Rows label="Who changed it" columns={COLUMNS} query={query} none="No change has been recorded" />
    </Card>
  );
}

/** The last entries of a product or a watch, for those who may read them. */
export const RecentEntries = (about: About) => (useMay()('listAudit') ? <Recent about={about} /> : null);
