import { useState } from 'react';
import { useGet, usePages } from '../../api/queries.js';
import { post, put } from '../../api/request.js';
import { download } from '../../api/sheets.js';
import type { ProfileVersion } from '../../api/types.js';
import { Action } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Field, TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Pager } from '../../ui/table.js';
import { useToast } from '../../ui/toasts.js';
import { Ago } from '../../ui/values.js';
import { shopPath } from './shops.js';

const CAUSES: Record<ProfileVersion['cause'], string> = {
  edit: 'Edited',
  example: 'Taught by example',
  import: 'Imported',
  rollback: 'Rolled back',
  repair: 'Repaired',
  search: 'Learned its search',
};

function parsed(text: string | null): object {
  try {
    return JSON.parse(text ?? '{}');
  } catch (error) {
    throw new Error(`That is not JSON: ${(error as Error).message}`);
  }
}

/** Follows the stored profile until the user types, and then saves against the version that was edited. */
function Editor({ path, current }: { path: string; current: ProfileVersion }) {
  const toast = useToast();
  const [draft, setDraft] = useState<{ text: string; version: number } | null>(null);
  const { text, version } = draft ?? {
    text: JSON.stringify(current.profile, null, 2),
    version: current.version,
  };
  return (
    <Form
      submit="Save"
      save={() => put(`${path}?version=${version}`, parsed(text))}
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

function Versions({ path }: { path: string }) {
  const { query, paging } = usePages<ProfileVersion>(`${path}/versions`, {}, 8);
  return (
    <Card title="Earlier versions">
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="None yet" />
          ) : (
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
                        save={() => post(`${path}/rollback`, { version })}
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
          )
        }
      </Loaded>
      <Pager paging={paging} />
    </Card>
  );
}

export function Profile({ shop }: { shop: string }) {
  const path = `${shopPath(shop)}/profile`;
  const query = useGet<ProfileVersion>(path);
  const actions = (
    <>
      <Action
        className="small"
        run={() => download(`${path}/export`, `${shop}.json`)}
        done="The file is in your downloads, without secrets."
      >
        Export
      </Action>
      <DialogButton label="Import" title="Import a profile" className="small">
        {(close) => (
          <Form
            submit="Import"
            save={async (entries) => post(`${path}/import`, parsed(await entries.fileText('file')))}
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
        <Loaded query={query}>{(current) => <Editor path={path} current={current} />}</Loaded>
      </Card>
      <Versions path={path} />
    </div>
  );
}
