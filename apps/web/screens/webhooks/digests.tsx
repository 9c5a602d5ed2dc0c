import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import type { Digest } from '../../api/types.js';
import { webhookName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Rows } from '../../ui/table.js';
import { Ago, Badge } from '../../ui/values.js';
import { EditDigest, NewDigest } from './digest-form.js';
import { obstacleAt } from './webhook-facts.js';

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

async function send(id: string): Promise<string> {
  const { webhookId, emails } = await api.sendDigest(id);
  const obstacle = webhookId && (await obstacleAt(webhookId));
  if (!obstacle) return 'The digest is queued. “Last sent” shows when it has gone.';
  return emails.length > 0
    ? `The email is queued. The chat's digest waits ${obstacle}.`
    : `The digest waits ${obstacle}.`;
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
        <Action does="sendDigest" className="small" run={() => send(digest.id)} done={String}>
          Send now
        </Action>
        <DialogButton does="editDigest" label="Edit" title="Edit the digest" className="small">
          {(close) => <EditDigest digest={digest} onClose={close} />}
        </DialogButton>
        <Delete
          does="deleteDigest"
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
  const add = (
    <DialogButton does="addDigest" label="Add a digest">
      {(close) => <NewDigest onClose={close} />}
    </DialogButton>
  );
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
