import { Link } from 'wouter';
import type { Webhook } from '../../api/types.js';
import { FORMATS, webhookName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { DialogButton } from '../../ui/dialog.js';
import { Card, Screen } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Digests } from './digests.js';
import { Events, SendTest, WebhookState } from './webhook-facts.js';
import { NewWebhook } from './webhook-form.js';

const COLUMNS: Column<Webhook>[] = [
  {
    name: 'Webhook',
    kind: 'main',
    cell: (webhook) => (
      <>
        <Link href={`/webhooks/${webhook.id}`}>{webhookName(webhook)}</Link>
        <p className="detail">
          {webhook.name && `${FORMATS[webhook.format]} to `}
          {webhook.url}
        </p>
      </>
    ),
  },
  { name: 'Events', kind: 'prose', cell: (webhook) => <Events webhook={webhook} /> },
  { name: 'State', cell: (webhook) => <WebhookState webhook={webhook} /> },
  {
    name: 'Actions',
    kind: 'buttons',
    cell: (webhook) => (
      <div className="actions">
        <SendTest webhook={webhook} className="small" />
        <Link href={`/webhooks/${webhook.id}`} className="button small">
          Delivery log
        </Link>
      </div>
    ),
  },
];

export function Webhooks() {
  const { webhooks } = useList();
  const add = (
    <DialogButton does="addWebhook" label="Add a webhook" className="primary">
      {(close) => <NewWebhook onClose={close} />}
    </DialogButton>
  );
  return (
    <Screen title="Webhooks and digests" about="Where this watchlist's news is sent.">
      <Card title="Webhooks" about="Events, as they happen." actions={add}>
        <Table
          label="Webhooks"
          columns={COLUMNS}
          rows={webhooks}
          none={
            <Empty
              title="No webhooks yet"
              text="Hear of a drop in Slack, Discord, Teams or ntfy, or have signed JSON sent to your own system."
            />
          }
        />
      </Card>
      <Digests />
    </Screen>
  );
}
