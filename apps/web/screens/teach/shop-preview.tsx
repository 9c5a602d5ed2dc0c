import { useQuery } from '@tanstack/react-query';
import type { Input, ItemOf } from '#client';
import { api } from '../../api/api.js';
import { ONLY_ONCE } from '../../api/cache.js';
import type { Watch } from '../../api/types.js';
import { STATUSES, stockName } from '../../format/words.js';
import { Form } from '../../ui/form/form.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { useToast } from '../../ui/toasts.js';
import { Badge, Money } from '../../ui/values.js';

type Row = ItemOf<'previewExample'>;

const Read = ({ status, price, currency, availability }: Row['after']) =>
  price ? (
    <>
      <Money amount={price} currency={currency} />
      <p className="detail">{availability && stockName(availability)}</p>
    </>
  ) : (
    <Badge tone={STATUSES[status].tone}>{STATUSES[status].name}</Badge>
  );

const COLUMNS: Column<Row>[] = [
  { name: 'Page', kind: 'main', cell: ({ label, after, url }) => after.title ?? label ?? url },
  { name: 'Now', kind: 'number', cell: ({ before }) => <Read {...before} /> },
  { name: 'Taught', kind: 'number', cell: ({ after }) => <Read {...after} /> },
];

export function ShopPreview({
  watch,
  example,
  fields,
  onClose,
}: {
  watch: Watch;
  example: Input<'teachWatch'>;
  /** The names of those that the example teaches. */
  fields: string[];
  onClose: () => void;
}) {
  const toast = useToast();
  const query = useQuery({
    queryKey: ['preview', watch.id, example],
    queryFn: () => api.previewExample(watch.id, example),
    ...ONLY_ONCE,
  });
  return (
    <Loaded query={query}>
      {({ items }) => (
        <Form
          submit="Apply to the whole shop"
          save={() => api.unlessChanged(watch).teachWatch(watch.id, { ...example, scope: 'shop' })}
          onCancel={onClose}
          onSaved={() => {
            onClose();
            toast({ text: `Applied. The other watches of ${watch.shop} are being checked again.` });
          }}
        >
          <p>
            This teaches the {new Intl.ListFormat('en').format(fields)} for all of the shop's watches, in
            every watchlist.
          </p>
          {items.length > 0 ? (
            <Table label="Other pages of the shop" columns={COLUMNS} rows={items} />
          ) : (
            <p>The shop has no other watch yet. Those that you add will be read this way.</p>
          )}
        </Form>
      )}
    </Loaded>
  );
}
