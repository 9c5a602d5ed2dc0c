import { useState } from 'react';
import { api, download } from '../../api/api.js';
import { useGet, usePages } from '../../api/queries.js';
import type { ProfileVersion } from '../../api/types.js';
import { Action } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Field, TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { Card } from '../../ui/layout.js';
import { Items, Loaded } from '../../ui/states.js';
import { Pager } from '../../ui/table.js';
import { useToast } from '../../ui/toasts.js';
import { Ago } from '../../ui/values.js';

const CAUSES: Record<ProfileVersion['cause'], string> = {
  edit: 'Edited',
  example: 'Taught by example',
  import: 'Imported',
  rollback: 'Rolled back',
  repair: 'Repaired',
  search: 'Learned its search',
  confirmation: 'Confirmed a reading',
};

function parsed(text: string | null) {
  try {
    return JSON.parse(text ?? '{}');
  } catch (error) {
    throw new Error(`That is not JSON: ${(error as Error).message}`);
  }
}

/** Follows the stored profile until the user types, and then saves against the version that was edited. */
function Editor({ shop, current }: { shop: string; current: ProfileVersion }) {
  const toast = useToast();
  const [draft, setDraft] = useState<{ text: string; version: number } | null>(null);
  const { text, version } = draft ?? {
    text: JSON.stringify(current.profile, null, 2),
    version: current.version,
  };
  return (
    <Form
      submit="Save"
      save={() => api.replaceProfile(shop, parsed(text), { version })}
      onCancel={draft ? () => setDraft(null) : undefined}
      onSaved={() => {
        setDraft(null);
        toast({ text: 'Saved. It takes effect at the next check.' });
      }}
    >
      <TextField
        label="The profile as JSON"
        name="profile"
        rows={22}
        value={text}
        onChange={(event) => setDraft({ text: event.target.value, version })}
        hint="Secrets show as ***, and stay as they are unless you replace them."
      />
    </Form>
  );
}

function Versions({ shop }: { shop: string }) {
  const { query, paging } = usePages('listProfileVersions', [shop], 8);
  return (
    <Card title="Earlier versions">
      <Items query={query} none="None yet">
        {(items) => (
          <ul className="rows">
            {items.map(({ version, cause, changedAt, profile }) => (
              <li key={version}>
                <div>
                  Version {version}
                  <p className="detail">
                    {CAUSES[cause]} <Ago time={changedAt} />
                  </p>
                </div>
                <DialogButton label="View" title={`Version ${version}`} className="small">
                  {(close) => (
                    <Form
                      submit="Roll back to it"
                      save={() => api.rollBackProfile(shop, { version })}
                      onCancel={close}
                      onSaved={close}
                    >
                      <TextField
                        label="Its profile"
                        name="profile"
                        rows={16}
                        readOnly
                        value={JSON.stringify(profile, null, 2)}
                      />
                    </Form>
                  )}
                </DialogButton>
              </li>
            ))}
          </ul>
        )}
      </Items>
      <Pager paging={paging} />
    </Card>
  );
}

export function Profile({ shop }: { shop: string }) {
  const query = useGet('getProfile', [shop]);
  const actions = (
    <>
      <Action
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
      <DialogButton label="Import" title="Import a profile" className="small">
        {(close) => (
          <Form
            submit="Import"
            save={async (entries) => api.importProfile(shop, parsed(await entries.fileText('file')))}
            onCancel={close}
            onSaved={close}
          >
            <Field
              label="An exported profile"
              name="file"
              type="file"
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
        <Loaded query={query}>{(current) => <Editor shop={shop} current={current} />}</Loaded>
      </Card>
      <Versions shop={shop} />
    </div>
  );
}
