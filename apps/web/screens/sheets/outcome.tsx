import type { ImportResult } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { type Column, Table } from '../../ui/table.js';

const MAX_REJECTIONS_SHOWN = 100;

const COUNTS: Column<ImportResult['products'] & { name: string }>[] = [
  { name: 'Kind', kind: 'main', cell: ({ name }) => name },
  { name: 'New', kind: 'number', cell: ({ created }) => created.toLocaleString() },
  { name: 'Updated', kind: 'number', cell: ({ updated }) => updated.toLocaleString() },
  { name: 'Unchanged', kind: 'number', cell: ({ unchanged }) => unchanged.toLocaleString() },
];

const REJECTIONS: Column<ImportResult['rejected'][number]>[] = [
  { name: 'Row', cell: ({ row }) => row },
  { name: 'Reason', kind: 'main', cell: ({ reason }) => reason },
];

export function Outcome({ result }: { result: ImportResult }) {
  const { products, rejected, notes, dryRun } = result;
  const counts = [
    { ...products, name: 'Products' },
    { ...result, name: 'Watches' },
  ];
  return (
    <>
      <Table label="Counts" columns={COUNTS} rows={counts} />
      {notes.map((note) => (
        <p key={note} className="note warn">
          {note}
        </p>
      ))}
      {rejected.length > 0 && (
        <>
          <p className="note bad">
            {countOf(rejected.length, 'problem')}. The rest of the file {dryRun ? 'can still be' : 'was'}{' '}
            imported.
            {rejected.length > MAX_REJECTIONS_SHOWN && ` These are the first ${MAX_REJECTIONS_SHOWN}.`}
          </p>
          <Table label="Rejected rows" columns={REJECTIONS} rows={rejected.slice(0, MAX_REJECTIONS_SHOWN)} />
        </>
      )}
    </>
  );
}
