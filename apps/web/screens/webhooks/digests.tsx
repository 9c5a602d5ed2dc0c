import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import type { Digest } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Rows } from '../../ui/table.js';
import { Ago, Badge } from '../../ui/values.js';
import { DigestForm } from './digest-form.js';
import { webhookName } from './webhook-facts.js';

function Recipients({ digest: { webhookId, emails, cron, timezone, lastError } }: { digest: Digest }) {
  const channels = useList().webhooks.filter(({ id }) => id === webhookId);
  return (
    <>
      {[...channels.map(webhookName), ...emails].join(', ') || 'Nobody'}
      <p className="detail">
        <code>{cron}</code> · {timezone}
      </p>
      {lastError && <p className="hint bad">{lastError}</p>}
    </>
  );
}

const COLUMNS: Column<Digest>[] = [
  { name: 'Sent to', kind: 'main', cell: (digest) => <Recipients digest={digest} /> },
  { name: 'Last sent', cell: ({ lastSentAt }) => <Ago time={lastSentAt} /> },
  { name: 'Next', cell: ({ paused, nextAt }) => (paused ? <Badge>Paused</Badge> : <Ago time={nextAt} />) },
  {
    name: 'Actions',
    kind: 'buttons',
    cell: (digest) => (
      <div className="actions">
        <Action className="small" run={() => api.sendDigest(digest.id)} done="The digest is on its way.">
          Send now
        </Action>
        <DialogButton label="Edit" title="Edit the digest" className="small">
          {(close) => <DigestForm digest={digest} onClose={close} />}
        </DialogButton>
        <Delete
          className="small"
          what="this digest"
          run={() => api.deleteDigest(digest.id)}
          done="The digest is deleted."
        >
          It will not be sent again.
        </Delete>
      </div>
    ),
  },
];

export function Digests() {
  const query = useGet('listDigests', [useList().id]);
  const add = <DialogButton label="Add a digest">{(close) => <DigestForm onClose={close} />}</DialogButton>;
  return (
    <Card title="Digests" about="One message with what has changed, at set times." actions={add}>
      <Rows
        label="Digests"
        columns={COLUMNS}
        query={query}
        none={
          <Empty title="No digests yet" text="Get each morning's changes in a chat channel or by email." />
        }
      />
    </Card>
  );
}
