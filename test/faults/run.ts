import { clientOf } from '../support/client.js';
import { startReceiver } from '../support/receiver.js';
import { withRig } from '../support/rig.js';
import { until } from '../support/until.js';
import { audit, dropsIn } from './audit.js';
import { REPLICA_SET_ARGS, takeMongodb } from './databases.js';
import { startMarket } from './market.js';
import { inflict, lanesOf } from './schedule.js';
import { startRepricing, startWriting } from './users.js';

const RESUME_WITHIN_MS = 90_000;
// A delivery that has failed seven times waits five minutes.
const DELIVER_WITHIN_MS = 10 * 60_000;

export interface Plan {
  seed: number;
  watches: number;
  drops: number;
  /** How often each fault happens at least. */
  rounds: number;
  faultMs: number;
  restMs: number;
  isReplicaSet?: boolean;
  breaksOutbox?: boolean;
}

async function startFaultyReceiver() {
  const receiver = Object.assign(await startReceiver(), { secret: '', fault: null, accepted: [] });
  receiver.answer = (response) => {
    const { id, verify } = receiver.requests.at(-1);
    const { data } = verify(receiver.secret);
    response.on('finish', () => response.statusCode === 204 && receiver.accepted.push({ id, data }));
    if (receiver.fault) receiver.fault(response);
    else response.writeHead(204).end();
  };
  return receiver;
}

const holds = (what, probe, timeoutMs) =>
  until(what, () => probe().catch(() => false), timeoutMs).then(
    () => [],
    (error) => [error.message],
  );

async function play(rig, plan: Plan, market, receiver) {
  const mongodb = await takeMongodb(rig, plan.isReplicaSet);
  const started = await rig.start('api', 'scheduler', 'scheduler', 'worker', 'worker');
  const roles = { api: started.slice(0, 1), scheduler: started.slice(1, 3), worker: started.slice(3) };
  const api = clientOf(roles.api[0].url);
  const { pages } = market;
  const list = await api.post('/v1/watchlists', {
    name: 'Faults',
    every: '2s',
    webhooks: [{ url: receiver.url }],
    watches: pages.map(({ url }) => ({ url })),
  });
  receiver.secret = list.webhooks[0].secret;
  const sideList = await api.post('/v1/watchlists', { name: 'Writes', every: '1d' });
  const stopRepricing = startRepricing(api, list.id, pages);
  const writing = startWriting(api, list.watches, sideList.id);

  const countDrops = () => pages.reduce((sum, { served }) => sum + dropsIn(served).length, 0);
  let faults: Record<string, number>;
  try {
    await until('a first drop', countDrops);
    const lanes = lanesOf({ rig, roles, mongodb, market, receiver, isReplicaSet: plan.isReplicaSet });
    faults = await inflict(lanes, plan, (rounds) => rounds >= plan.rounds && countDrops() >= plan.drops);
  } finally {
    await Promise.all([stopRepricing(), writing.stop()]);
  }

  const calmSince = new Date();
  const priceAt = new Map(pages.map((page) => [page.url, page.price()]));
  const isResumed = ({ url, latest }) =>
    new Date(latest.observedAt) > calmSince && latest.price === priceAt.get(url);
  const unresumed = await holds(
    'every watch to be read again, within 90 s of the last fault',
    async () => (await api.all(`/v1/watchlists/${list.id}/watches`)).every(isResumed),
    RESUME_WITHIN_MS,
  );
  const resumedAfterMs = Date.now() - calmSince.getTime();

  const undelivered = await holds(
    'the deliveries to end',
    async () =>
      (await mongodb.countOutboxes()) === 0 &&
      (await api.get(`/v1/webhooks/${list.webhooks[0].id}/deliveries?status=pending`)).items.length === 0,
    DELIVER_WITHIN_MS,
  );

  const watches = [];
  for (const { id, url } of list.watches) {
    const history = (await api.all(`/v1/watches/${id}/history`)).map(({ price }) => price).reverse();
    watches.push({ id, history, served: pages.find((page) => page.url === url).served });
  }
  const records = {
    watches,
    events: await api.all(`/v1/events?watchlistId=${list.id}`),
    received: receiver.accepted,
    writes: await writing.review(list.id),
  };
  return {
    findings: [...unresumed, ...undelivered, ...audit(records)],
    faults,
    resumedAfterMs,
    drops: countDrops(),
    events: records.events.length,
    attempts: receiver.requests.length,
    accepted: records.received.length,
    historyRows: watches.flatMap(({ history }) => history).length,
    writes: records.writes.length,
  };
}

/** Runs the service as real processes through a schedule of faults, and audits what is left. */
export async function runFaults(plan: Plan) {
  const [market, receiver] = await Promise.all([startMarket(plan.watches), startFaultyReceiver()]);
  const settings = {
    PRICEWATCH_SHOP_RATE: '50',
    PRICEWATCH_FETCH_TIMEOUT: '2s',
    ...(plan.breaksOutbox && { NODE_OPTIONS: `--import ${new URL('broken-outbox.mjs', import.meta.url)}` }),
  };
  try {
    return await withRig(
      settings,
      (rig) => play(rig, plan, market, receiver),
      plan.isReplicaSet ? REPLICA_SET_ARGS : [],
    );
  } finally {
    market.close();
    receiver.close();
  }
}
