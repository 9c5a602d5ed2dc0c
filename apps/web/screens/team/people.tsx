import { use } from 'react';
import { api } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import { CurrentSession, useSessionState } from '../../api/session.js';
import type { Person, Watchlist } from '../../api/types.js';
import { ROLES } from '../../format/words.js';
import { Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { Screen } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Rows } from '../../ui/table.js';
import { Ago, Badge } from '../../ui/values.js';
import { AdmitPerson, EditPerson } from './person-forms.js';
import { type Lists, reachOf } from './rights.js';

function Role({ role, currentRole, removedAt, signedInAt }: Person) {
  if (removedAt) return <Badge>Removed</Badge>;
  return (
    <>
      {currentRole ? (
        ROLES[currentRole].name
      ) : (
        <Badge tone="warn">{signedInAt ? 'No access' : 'None yet'}</Badge>
      )}
      <p className="detail">{role ? 'Set by an admin' : 'As the provider says'}</p>
    </>
  );
}

function Buttons({ person, lists }: Lists & { person: Person }) {
  const { id, name, removedAt } = person;
  if (use(CurrentSession)?.id === id) return <Badge>You</Badge>;
  if (removedAt)
    return (
      <DialogButton does="readmitPerson" label="Admit again" title={`Admit ${name} again`} className="small">
        {(close) => <AdmitPerson removed={person} lists={lists} onClose={close} />}
      </DialogButton>
    );
  return (
    <div className="actions">
      <DialogButton does="editPerson" label="Edit" title={name} className="small">
        {(close) => <EditPerson person={person} lists={lists} onClose={close} />}
      </DialogButton>
      <Delete
        does="removePerson"
        verb="Remove"
        what={name}
        className="small"
        run={() => api.removePerson(id)}
        done={`${name} is removed.`}
      >
        They are signed out, and programs that use their tokens stop working. Only an admin can let them in
        again.
      </Delete>
    </div>
  );
}

const columnsFor = (lists: Watchlist[]): Column<Person>[] => [
  {
    name: 'Name',
    kind: 'main',
    cell: ({ name, email }) => (
      <>
        {name}
        {email !== name && <p className="detail">{email ?? 'No verified address'}</p>}
      </>
    ),
  },
  { name: 'Role', cell: (person) => <Role {...person} /> },
  { name: 'Watchlists', kind: 'remark', cell: (person) => reachOf(person, lists) },
  {
    name: 'Last sign-in',
    kind: 'number',
    cell: ({ signedInAt }) => (signedInAt ? <Ago time={signedInAt} /> : 'Not yet'),
  },
  { name: 'Actions', kind: 'buttons', cell: (person) => <Buttons person={person} lists={lists} /> },
];

export function People({ lists }: Lists) {
  const provider = useSessionState().data?.provider;
  const view = useChoice('view', [
    ['admitted', 'Admitted'],
    ['removed', 'Removed'],
  ]);
  const removed = view.value === 'removed';
  const actions = (
    <>
      <Segments label="Show" {...view} />
      <DialogButton does="admitPerson" label="Admit a person" className="primary">
        {(close) => <AdmitPerson lists={lists} onClose={close} />}
      </DialogButton>
    </>
  );
  return (
    <Screen title="People" about={provider && `They sign in with ${provider.name}.`} actions={actions}>
      {!provider && (
        <p className="note warn">
          People can sign in once an OpenID Connect provider is set, as docs/team.md describes. Until then,
          give each a token.
        </p>
      )}
      <div className="card">
        <Rows
          label="People"
          of={['person', 'people']}
          columns={columnsFor(lists)}
          {...usePages('listPeople', [{ removed }])}
          none={
            removed ? (
              <Empty
                title="Nobody has been removed"
                text="A removed person stays here, so that no claim lets them in."
              />
            ) : (
              <Empty
                title="Nobody yet"
                text="Those whom a claim admits show here after their first sign-in."
              />
            )
          }
        />
      </div>
    </Screen>
  );
}
