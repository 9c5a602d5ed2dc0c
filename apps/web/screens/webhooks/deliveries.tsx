import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { api } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import { useGet } from '../../api/queries.js';
import type { Delivery, Webhook } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { formatDateTime } from '../../format/time.js';
import { eventName, subjectOf, type Tone } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Choice, useChoice } from '../../ui/filters.js';
import { Card } from '../../ui/layout.js';
import type { Options } from '../../ui/options.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Rows, Table } from '../../ui/table.js';
import { Ago, Badge, None } from '../../ui/values.js';
import { Outcome, obstacleAt } from './webhook-facts.js';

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

async function replayed(replaying: Promise<{ replayed: number }>, webhookId: string): Promise<string> {
  const { replayed: count } = await replaying;
  if (count === 0) return 'There is nothing to send again.';
  const [what, obstacle] = [countOf(count, 'delivery', 'deliveries'), await obstacleAt(webhookId)];
  return obstacle ? `${what} will wait ${obstacle}.` : `Sending ${what} again.`;
}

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
];

const actionsColumnOf = ({ id: webhookId, disabled }: Webhook): Column<Delivery> => ({
  name: 'Actions',
  kind: 'buttons',
  cell: (delivery) => (
    <div className="actions">
      <DialogButton does="getEvent" label="Details" title="Attempts and event" className="small">
        {(close) => <Details delivery={delivery} onClose={close} />}
      </DialogButton>
      {!disabled && (
        <Action
          does="replayEvent"
          className="small"
          run={() => replayed(api.replayEvent(delivery.eventId, { webhookId }), webhookId)}
          done={String}
        >
          Replay
        </Action>
      )}
    </div>
  ),
});

/** Digests keep no log of their own, only the time of the last. */
function AboutDigests({ webhookId }: { webhookId: string }) {
  const digests =
    useGet('listDigests', [useList().id]).data?.items.filter((one) => one.webhookId === webhookId) ?? [];
  return (
    digests.length > 0 && (
      <>
        This lists events. <Link href="/webhooks">Its digests</Link> show when they were last sent.
      </>
    )
  );
}

export function Deliveries({ webhook }: { webhook: Webhook }) {
  const { id, disabled } = webhook;
  const state = useChoice('status', FILTERS);
  const { query, paging } = usePages(
    'listDeliveries',
    [id, { status: (state.value as Delivery['status']) || null }],
    20,
  );
  const actions = (
    <>
      <Choice label="State" {...state} />
      {!disabled && (
        <Action does="replayWebhook" run={() => replayed(api.replayWebhook(id), id)} done={String}>
          Replay all failed
        </Action>
      )}
    </>
  );
  return (
    <Card title="Delivery log" about={<AboutDigests webhookId={id} />} actions={actions}>
      <Rows
        label="Deliveries"
        of={['delivery', 'deliveries']}
        columns={[...COLUMNS, actionsColumnOf(webhook)]}
        query={query}
        paging={paging}
        none={state.value ? 'No such deliveries' : 'No event has come for it yet'}
      />
    </Card>
  );
}
