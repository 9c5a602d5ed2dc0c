import { api } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import type { Token } from '../../api/types.js';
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
import { Ago } from '../../ui/values.js';

const COLUMNS: Column<Token>[] = [
  { name: 'Name', kind: 'main', cell: ({ name }) => name },
  { name: 'Role', cell: ({ role }) => ROLES[role].name },
  { name: 'Made', kind: 'number', cell: ({ createdAt }) => <Ago time={createdAt} /> },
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

const roleOf = ({ text }: Entries) => text('role') as Token['role'];

function TokenForm({ onClose }: { onClose: () => void }) {
  const showSecret = useShowSecret();
  async function save(entries: Entries) {
    const { token } = await api.createToken({ name: entries.text('name') ?? '', role: roleOf(entries) });
    onClose();
    showSecret({
      label: 'The new token',
      value: token,
      hint: 'Paste it on the sign-in screen, or send it to the API as a bearer token.',
    });
  }
  return (
    <Form submit="Make the token" initial={{ role: 'read' }} save={save} onCancel={onClose}>
      {(entries) => (
        <>
          <Field label="Name" name="name" required maxLength={200} hint="Who or what uses it." />
          <SelectField
            label="Role"
            name="role"
            options={Object.entries(ROLES).map(([role, { name }]) => [role, name])}
            hint={ROLES[roleOf(entries)].meaning}
          />
        </>
      )}
    </Form>
  );
}

export function Tokens() {
  const add = (
    <DialogButton does="createToken" label="Make a token" className="primary">
      {(close) => <TokenForm onClose={close} />}
    </DialogButton>
  );
  return (
    <div className="narrow">
      <Screen
        title="Tokens"
        about="For colleagues and programs. The admin token is a setting, and is not listed."
        actions={add}
      >
        <div className="card">
          <Rows
            label="Tokens"
            of={['token']}
            columns={COLUMNS}
            {...usePages('listTokens', [])}
            none={<Empty title="No tokens yet" text="Give each person and program one of its own." />}
          />
        </div>
      </Screen>
    </div>
  );
}
