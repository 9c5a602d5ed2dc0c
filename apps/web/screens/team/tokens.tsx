import { api } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import type { Token, Watchlist } from '../../api/types.js';
import { DAY_MS } from '../../format/time.js';
import { ROLES } from '../../format/words.js';
import { Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import type { Entries } from '../../ui/form/entries.js';
import { Field, SelectField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { Screen } from '../../ui/layout.js';
import { useShowSecret } from '../../ui/secrets.js';
import { Empty } from '../../ui/states.js';
import { type Column, Rows } from '../../ui/table.js';
import { Ago, Badge, None } from '../../ui/values.js';
import { type Lists, RightsFields, reachOf, rightsIn, rightsValuesOf } from './rights.js';

function Role({ role, owner }: Token) {
  if (owner && !owner.currentRole) return <Badge tone="bad">Its owner has no access</Badge>;
  const order = Object.keys(ROLES);
  const most = owner?.currentRole ?? role;
  return order.indexOf(most) < order.indexOf(role)
    ? `${ROLES[most].name}, as its owner is`
    : ROLES[role].name;
}

function Expiry({ expiresAt }: Token) {
  if (!expiresAt) return 'Never';
  return Date.parse(expiresAt) > Date.now() ? <Ago time={expiresAt} /> : <Badge tone="bad">Expired</Badge>;
}

const columnsFor = (lists: Watchlist[]): Column<Token>[] => [
  { name: 'Name', kind: 'main', cell: ({ name }) => name },
  { name: 'Owner', kind: 'remark', cell: ({ owner }) => owner?.name ?? <None /> },
  { name: 'Role', cell: (token) => <Role {...token} /> },
  { name: 'Watchlists', kind: 'remark', cell: (token) => reachOf(token, lists) },
  { name: 'Made', kind: 'number', cell: ({ createdAt }) => <Ago time={createdAt} /> },
  { name: 'Last used', kind: 'number', cell: ({ lastUsedAt }) => <Ago time={lastUsedAt} /> },
  { name: 'Expires', kind: 'number', cell: (token) => <Expiry {...token} /> },
  {
    name: 'Actions',
    kind: 'buttons',
    cell: ({ id, name }) => (
      <Delete
        does="revokeToken"
        verb="Revoke"
        what={`“${name}”`}
        className="small"
        run={() => api.revokeToken(id)}
        done={`“${name}” is revoked.`}
      >
        Programs that use it stop working, and browsers that signed in with it are signed out.
      </Delete>
    ),
  },
];

/** To the hour, so that a second try is the same request. */
const inDays = (days: number) =>
  new Date(new Date(Date.now() + days * DAY_MS).setMinutes(0, 0, 0)).toISOString();

function TokenForm({ lists, onClose }: Lists & { onClose: () => void }) {
  const showSecret = useShowSecret();
  async function save(entries: Entries) {
    const [{ role, watchlistIds }, days] = [rightsIn(entries, lists), entries.number('expiresAt')];
    const { token } = await api.createToken({
      name: entries.text('name') ?? '',
      role: role ?? 'read',
      watchlistIds,
      expiresAt: days ? inDays(days) : null,
    });
    onClose();
    showSecret({
      label: 'The new token',
      value: token,
      hint: 'Paste it on the sign-in screen, or send it to the API as a bearer token.',
    });
  }
  const initial = { ...rightsValuesOf({ role: 'read', watchlistIds: null }), expiresAt: '90' };
  return (
    <Form submit="Make the token" initial={initial} save={save} onCancel={onClose}>
      {(entries) => (
        <>
          <Field label="Name" name="name" required maxLength={200} hint="Who or what uses it." />
          <RightsFields entries={entries} lists={lists} />
          <SelectField
            label="Expires"
            name="expiresAt"
            options={[
              ['1', 'In a day'],
              ['30', 'In 30 days'],
              ['90', 'In 90 days'],
              ['365', 'In a year'],
              ['', 'Only when your own access ends'],
            ]}
          />
        </>
      )}
    </Form>
  );
}

export function Tokens({ lists }: Lists) {
  const add = (
    <DialogButton does="createToken" label="Make a token" className="primary">
      {(close) => <TokenForm lists={lists} onClose={close} />}
    </DialogButton>
  );
  return (
    <Screen
      title="Tokens"
      about="A token may never do more than its owner. The admin token is a setting, and is not listed."
      actions={add}
    >
      <div className="card">
        <Rows
          label="Tokens"
          of={['token']}
          columns={columnsFor(lists)}
          {...usePages('listTokens', [])}
          none={<Empty title="No tokens yet" text="Give each program one of its own." />}
        />
      </div>
    </Screen>
  );
}
