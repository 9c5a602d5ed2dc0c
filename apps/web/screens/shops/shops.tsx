import { Link } from 'wouter';
import { usePages } from '../../api/pages.js';
import type { Shop } from '../../api/types.js';
import { Screen } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Rows } from '../../ui/table.js';
import { Badge, None } from '../../ui/values.js';

export const shopPath = (shop: string) => `/shops/${encodeURIComponent(shop)}`;

function Health({ broken, overloaded, failing }: Shop) {
  if (broken) return <Badge tone="bad">Broken</Badge>;
  if (overloaded) return <Badge tone="warn">Overloaded</Badge>;
  return failing > 0 ? (
    <Badge tone="warn">{failing.toLocaleString()} failing</Badge>
  ) : (
    <Badge tone="good">Sound</Badge>
  );
}

const COLUMNS: Column<Shop>[] = [
  { name: 'Shop', kind: 'main', cell: ({ shop }) => <Link href={shopPath(shop)}>{shop}</Link> },
  { name: 'Health', cell: (shop) => <Health {...shop} /> },
  {
    name: 'Profile',
    cell: ({ profileVersion }) => (profileVersion ? `Version ${profileVersion}` : <None />),
  },
  { name: 'Watches', kind: 'number', cell: ({ watches }) => watches.toLocaleString() },
];

export function Shops() {
  const pages = usePages('listShops', []);
  return (
    <Screen title="Shops" about="Those of all watchlists">
      <div className="card">
        <Rows
          label="Shops"
          of={['shop']}
          columns={COLUMNS}
          keyOf={({ shop }) => shop}
          {...pages}
          none={<Empty title="No shops yet" text="A shop appears here soon after its first watch." />}
        />
      </div>
    </Screen>
  );
}
