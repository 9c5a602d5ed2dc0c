import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '../../api/api.js';
import { usePages } from '../../api/queries.js';
import type { Delivery } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { formatDateTime } from '../../format/time.js';
import { eventName, subjectOf, type Tone } from '../../format/words.js';
import { Action } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import type { Options } from '../../ui/fields.js';
import { Choice } from '../../ui/filters.js';
import { Card } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Rows, Table } from '../../ui/table.js';
import { Ago, Badge, None } from '../../ui/values.js';
import { Outcome } from './webhook-facts.js';

type Attempt = Delivery['attempts'][number];

const STATES: Record<Delivery['status'], [string, Tone]> = {
  delivered: ['Delivered', 'good'],
  pending: ['Waiting', 'warn'],
  failed: ['Failed', 'bad'],
};
const FILTERS: Options = [
  ['', 'All deliveries'],
  ...Object.entries(STATES).map(([status, [name]]): Options[number] => [status, name]),
];

const replaying = ({ replayed }: { replayed: number }) =>
  `Sending ${countOf(replayed, 'delivery', 'deliveries')} again.`;

// An event never changes.
const useEvent = (id: string) =>
  useQuery({
    queryKey: ['event', id],
    queryFn: () => api.getEvent(id),
    staleTime: 'static',
    refetchInterval: false,
  });

function EventName({ id }: { id: string }) {
  const { data: event } = useEvent(id);
  if (!event) return <code>{id}</code>;
  return (
    <>
      {eventName(event.type)}
      <p className="detail">{subjectOf(event)}</p>
    </>
  );
}

const ATTEMPT_COLUMNS: Column<Attempt>[] = [
  { name: 'Outcome', kind: 'main', cell: (attempt) => <Outcome attempt={attempt} /> },
  { name: 'When', kind: 'number', cell: ({ at }) => formatDateTime(at) },
  { name: 'Took', kind: 'number', cell: ({ durationMs }) => `${Math.round(durationMs)} ms` },
];

function Details({ delivery: { eventId, attempts }, onClose }: { delivery: Delivery; onClose: () => void }) {
  return (
    <div className="form">
      <Table label="Attempts" columns={ATTEMPT_COLUMNS} rows={attempts} />
      <Loaded query={useEvent(eventId)}>
        {({ type, timestamp, data }) => <pre>{JSON.stringify({ type, timestamp, data }, null, 2)}</pre>}
      </Loaded>
      <div className="actions">
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
    </div>
  );
}

const COLUMNS: Column<Delivery>[] = [
  { name: 'Event', kind: 'main', cell: ({ eventId }) => <EventName id={eventId} /> },
  {
    name: 'State',
    cell: ({ status, nextAttemptAt }) => (
      <>
        <Badge tone={STATES[status][1]}>{STATES[status][0]}</Badge>
        {status === 'pending' && (
          <p className="detail">
            Due <Ago time={nextAttemptAt} />
          </p>
        )}
      </>
    ),
  },
  {
    name: 'Last attempt',
    kind: 'prose',
    cell({ attempts }) {
      const last = attempts.at(-1);
      if (!last) return <None />;
      return (
        <>
          <Outcome attempt={last} />
          <p className="detail">
            <Ago time={last.at} /> · {countOf(attempts.length, 'attempt')}
          </p>
        </>
      );
    },
  },
  {
    name: 'Actions',
    kind: 'buttons',
    cell: (delivery) => (
      <div className="actions">
        <DialogButton label="Details" title="Attempts and event" className="small">
          {(close) => <Details delivery={delivery} onClose={close} />}
        </DialogButton>
        <Action
          className="small"
          run={() => api.replayEvent(delivery.eventId, { webhookId: delivery.webhookId })}
          done={replaying}
        >
          Replay
        </Action>
      </div>
    ),
  },
];

export function Deliveries({ webhookId }: { webhookId: string }) {
  const [status, setStatus] = useState('');
  const { query, paging } = usePages(
    'listDeliveries',
    [webhookId, { status: (status as Delivery['status']) || null }],
    20,
  );
  const actions = (
    <>
      <Choice label="State" value={status} options={FILTERS} onChange={setStatus} />
      <Action run={() => api.replayWebhook(webhookId)} done={replaying}>
        Replay all failed
      </Action>
    </>
  );
  return (
    <Card title="Delivery log" actions={actions}>
      <Rows
        label="Deliveries"
        columns={COLUMNS}
        query={query}
        paging={paging}
        none={status ? 'No such deliveries' : 'Nothing has been sent yet'}
      />
    </Card>
  );
}
