import { useState } from 'react';
import type { ItemOf } from '#client';
import { api, download, unchanged } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import { useGet } from '../../api/queries.js';
import { useMay } from '../../api/session.js';
import type { ProfileVersion } from '../../api/types.js';
import { Action } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { FileField, TextField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { Card } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Rows } from '../../ui/table.js';
import { useToast } from '../../ui/toasts.js';
import { Ago } from '../../ui/values.js';
import { ProfileForm, parsed } from './profile-form.js';

const CAUSES: Record<ProfileVersion['cause'], string> = {
  edit: 'Edited',
  example: 'Taught by example',
  import: 'Imported',
  rollback: 'Rolled back',
  repair: 'Repaired',
  search: 'Learned its search',
  confirmation: 'Confirmed a reading',
};

type Earlier = ItemOf<'listProfileVersions'>;

function Rollback(props: { shop: string; to: Earlier; current: ProfileVersion; onClose: () => void }) {
  const { shop, to, onClose } = props;
  const toast = useToast();
  // A version that comes while this is open has not been seen.
  const [seen] = useState(props.current);
  return (
    <Form
      submit="Roll back to it"
      initial={{ profile: JSON.stringify(to.profile, null, 2) }}
      save={() => api.unlessChanged(seen).rollBackProfile(shop, { version: to.version })}
      isReadOnly={!useMay()('rollBackProfile')}
      onCancel={onClose}
      onSaved={() => {
        onClose();
        toast({ text: `The profile is as in version ${to.version}.` });
      }}
    >
      <TextField label="Its profile" name="profile" rows={16} readOnly />
    </Form>
  );
}

function Versions({ shop, current }: { shop: string; current: ProfileVersion }) {
  const { query, paging } = usePages('listProfileVersions', [shop], 8);
  const columns: Column<Earlier>[] = [
    {
      name: 'Version',
      kind: 'main',
      cell: ({ version, cause, changedAt }) => (
        <>
          Version {version}
          <p className="detail">
            {version === 0 ? (
              'Before anything was set'
            ) : (
              <>
                {CAUSES[cause]} <Ago time={changedAt} />
              </>
            )}
          </p>
        </>
      ),
    },
    {
      name: 'Actions',
      kind: 'buttons',
      cell: (earlier) => (
        <DialogButton
          does="listProfileVersions"
          label="View"
          title={`Version ${earlier.version}`}
          className="small"
        >
          {(close) => <Rollback shop={shop} to={earlier} current={current} onClose={close} />}
        </DialogButton>
      ),
    },
  ];
  return (
    <Card title="Earlier versions">
      <Rows
        label="Earlier versions"
        of={['version']}
        columns={columns}
        keyOf={({ version }) => String(version)}
        query={query}
        paging={paging}
        none="None yet"
      />
    </Card>
  );
}

export function Profile({ shop }: { shop: string }) {
  const query = useGet('getProfile', [shop]);
  const actions = (
    <>
      <Action
        does="exportProfile"
        className="small"
        run={async () =>
          download(
            new Blob([JSON.stringify(await api.exportProfile(shop))], { type: 'application/json' }),
            `${shop}.json`,
          )
        }
        done="The file is in your downloads, without secrets."
      >
        Export
      </Action>
      <DialogButton does="importProfile" label="Import" title="Import a profile" className="small">
        {(close) => (
          <Form
            submit="Import"
            save={async (entries) =>
              api.importProfile(shop, parsed('file', await (await unchanged(entries.file('file'))).text()))
            }
            onCancel={close}
            onSaved={close}
          >
            <FileField
              label="An exported profile"
              name="file"
              accept=".json"
              required
              hint="This shop's secrets stay."
            />
          </Form>
        )}
      </DialogButton>
    </>
  );
  return (
    <div className="columns">
      <Card
        title="Profile"
        about={query.data?.version ? `Version ${query.data.version}` : 'Nothing is set'}
        actions={actions}
      >
        <Loaded query={query}>{(current) => <ProfileForm shop={shop} current={current} />}</Loaded>
      </Card>
      {query.data && <Versions shop={shop} current={query.data} />}
    </div>
  );
}
