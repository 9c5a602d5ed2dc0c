import { clientOf } from '../support/client.js';
import { startReceiver } from '../support/receiver.js';
import { withRig } from '../support/rig.js';
import { startTcpProxy } from '../support/tcp-proxy.js';
import { until } from '../support/until.js';
import { audit, dropsIn } from './audit.js';
import { backUpToGoBack, backUpUnderLoad, reviewBackup } from './backups.js';
import { REPLICA_SET_ARGS, takeMongodb } from './databases.js';
import { startMarket } from './market.js';
import { inflict, lanesOf } from './schedule.js';
import { editsOf, startRepricing, startWriting } from './users.js';

const RESUME_WITHIN_MS = 90_000;
// A delivery that has failed seven times waits five minutes.
const DELIVER_WITHIN_MS = 10 * 60_000;

export interface Plan {
  seed: number;
  watches: number;
  every: string;
  drops: number;
  /** How often each fault happens at least. */
  rounds: number;
  /** Taken during the faults, and each restored afterwards. */
  backups: number;
  faultMs: number;
  restMs: number;
  isReplicaSet?: boolean;
  breaksOutbox?: boolean;
}

async function startFaultyReceiver() {
  const receiver = Object.assign(await startReceiver(), { secret: '', fault: null, accepted: [] });
  receiver.answer = (response) => {
    const { id, verify } = receiver.requests.at(-1);
    const { type, data } = verify(receiver.secret);
    response.on('finish', () => response.statusCode === 204 && receiver.accepted.push({ id, type, data }));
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

async function startRoles(rig, apiPort: string) {
  const started = await Promise.all([
    rig.launch('api', { PRICEWATCH_PORT: apiPort }),
    ...['scheduler', 'scheduler', 'worker', 'worker'].map((role) => rig.launch(role)),
  ]);
  await Promise.all(started.map((one) => one.ready()));
  return { api: started.slice(0, 1), scheduler: started.slice(1, 3), worker: started.slice(3) };
}

/** Puts a proxy between the roles and each database. A replica set's driver would go round it. */
async function proxyDatabases(rig, isReplicaSet: boolean) {
  const proxies = {};
  const settings = { Redis: 'REDIS_URL', ...(!isReplicaSet && { MongoDB: 'MONGODB_URL' }) };
  for (const [database, setting] of Object.entries(settings)) {
    const proxy = await startTcpProxy(rig.settings[setting]);
    proxies[database] = rig.own({ ...proxy, stop: proxy.close });
    rig.settings[setting] = proxy.url;
  }
  return proxies;
}

async function play(rig, plan: Plan, market, receiver) {
  const mongodb = await takeMongodb(rig, plan.isReplicaSet);
  const proxies = await proxyDatabases(rig, plan.isReplicaSet);
  // No fault comes before the restore, so one process does until then.
  const [first] = await rig.start('serve');
  const api = clientOf(first.url);
  const { pages } = market;
  const list = await api.post('/v1/watchlists', {
    name: 'Faults',
    every: plan.every,
    webhooks: [{ url: receiver.url }],
    watches: pages.map(({ url }) => ({ url })),
  });
  receiver.secret = list.webhooks[0].secret;
  const sideList = await api.post('/v1/watchlists', { name: 'Writes', every: '1d' });
  const findings = [];

  /** Lets the shops reprice during `work`, and then waits until the service has caught up. Returns how long the reading took. */
  async function repricing(work: () => Promise<unknown>, lastStep?: (index: number) => number) {
    const stopRepricing = startRepricing(api, list.id, pages, lastStep);
    await work().finally(stopRepricing);
    const calmSince = new Date();
    const priceAt = new Map(pages.map((page) => [page.url, page.price()]));
    const isResumed = ({ url, latest }) =>
      new Date(latest?.observedAt) > calmSince && latest.price === priceAt.get(url);
    const unresumed = await holds(
      'every watch to be read again, within 90 s of the last fault',
      async () => (await api.all(`/v1/watchlists/${list.id}/watches`)).every(isResumed),
      RESUME_WITHIN_MS,
    );
    const resumedAfterMs = Date.now() - calmSince.getTime();
    if (unresumed.length > 0) {
      const left = (await api.all(`/v1/watchlists/${list.id}/watches`)).filter((one) => !isResumed(one));
      unresumed.push(`Not read again: ${JSON.stringify(left.slice(0, 2))}`);
    }
    const undelivered = await holds(
      'the deliveries to end',
      async () =>
        (await mongodb.countOutboxes()) === 0 &&
        (await api.get(`/v1/webhooks/${list.webhooks[0].id}/deliveries?status=pending`)).items.length === 0,
      DELIVER_WITHIN_MS,
    );
    findings.push(...unresumed, ...undelivered);
    return resumedAfterMs;
  }

  async function stepTo(stepOf: (index: number) => number) {
    const isThere = () => pages.every(({ step }, index) => step === stepOf(index));
    await repricing(() => until('the pages to move on', isThere, RESUME_WITHIN_MS), stepOf);
    return pages.map(({ step }) => step);
  }

  const backupAt = await stepTo((index) => index % 2);
  const goBack = await backUpToGoBack(rig, mongodb.url);
  const restoredAt = await stepTo((index) => backupAt[index] + (index % 3));
  await first.stop('SIGKILL');
  await goBack();
  const roles = await startRoles(rig, new URL(first.url).port);

  const countDrops = () => pages.reduce((sum, { served }) => sum + dropsIn(served).length, 0);
  const lanes = lanesOf({
    ...plan,
    rig,
    roles,
    mongodb,
    proxies,
    market,
    receiver,
    edits: editsOf(api, list),
  });
  const backups = [];
  async function backUp() {
    for (let number = 1; number <= plan.backups; number++) {
      const isTime = () => countDrops() >= (plan.drops * number) / (plan.backups + 1);
      await until('more drops', isTime, DELIVER_WITHIN_MS);
      backups.push(await backUpUnderLoad(rig, mongodb.url, number));
    }
  }
  const isEnough = (rounds) => rounds >= plan.rounds && countDrops() >= plan.drops;
  const writing = startWriting(api, list.watches, sideList.id);
  const faults = { 'a restore from a backup': 1 };
  const resumedAfterMs = await repricing(async () => {
    const [struck] = await Promise.all([inflict(lanes, plan, isEnough), backUp()]).finally(writing.stop);
    Object.assign(faults, struck);
  });

  const watches = [];
  for (const { id, url } of list.watches) {
    const history = (await api.all(`/v1/watches/${id}/history`)).map(({ price }) => price).reverse();
    const at = pages.findIndex((page) => page.url === url);
    watches.push({
      id,
      history,
      served: pages[at].served,
      backupAt: backupAt[at],
      restoredAt: restoredAt[at],
    });
  }
  const records = {
    watches,
    events: await api.all(`/v1/events?watchlistId=${list.id}&misread=true`),
    received: [...receiver.accepted],
    writes: await writing.review(list.id),
  };
  const attempts = receiver.requests.length;
  await Promise.all(Object.values(roles).flatMap((all) => all.map((one) => one.stop('SIGKILL'))));
  const reviews = [];
  for (const backup of backups)
    reviews.push(await reviewBackup(rig, mongodb.url, backup, { list, pages, receiver, originals: watches }));
  return {
    findings: [...findings, ...audit(records), ...reviews.flatMap((review) => review.findings)],
    backups: reviews,
    faults,
    resumedAfterMs,
    drops: countDrops(),
    glitches: pages.reduce((sum, { glitches }) => sum + glitches, 0),
    events: records.events.length,
    attempts,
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
