import { useQuery } from '@tanstack/react-query';
import { post, put } from '../../api/request.js';
import type { Watch } from '../../api/types.js';
import { STATUSES, stockName } from '../../format/words.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { useToast } from '../../ui/toasts.js';
import { Badge, Money } from '../../ui/values.js';

interface Outcome extends Record<'price' | 'currency' | 'availability' | 'title', string | null> {
  status: Watch['status'];
}

interface Row {
  url: string;
  label: string | null;
  before: Outcome;
  after: Outcome;
}

const Read = ({ status, price, currency, availability }: Outcome) =>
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
  onClose,
}: {
  watch: Watch;
  example: object;
  onClose: () => void;
}) {
  const toast = useToast();
  const path = `/watches/${watch.id}/example`;
  const query = useQuery({
    queryKey: [path, example],
    queryFn: () => post<{ items: Row[] }>(`${path}/preview`, example),
    // Each run sends requests to the shop.
    staleTime: 'static',
    refetchInterval: false,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ items }) => (
        <Form
          submit="Apply to the whole shop"
          save={() => put(path, { ...example, scope: 'shop' })}
          onCancel={onClose}
          onSaved={() => {
            onClose();
            toast({ text: `The other watches of ${watch.shop} follow at their next check.` });
          }}
        >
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
