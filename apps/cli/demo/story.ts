import { EventEmitter, once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import type { Client, Reply } from '#client';
import type { DataOf } from '#features/events';
import { serveOnLoopback } from './loopback.js';
import { type DemoMarket, reprice } from './repricing.js';
import { openScriptShop } from './script-shop.js';
import { DEMO_SHOPS } from './shops.js';

const POLL_MS = 100;
const SALE_EVERY_MS = 20_000;

async function openShops() {
  return Promise.all(
    DEMO_SHOPS.map(async (shop) => {
      const state = { cents: shop.regular };
      const origin = await serveOnLoopback((request, response) => {
        if (!request.url?.startsWith(shop.path)) response.writeHead(404).end();
        else
          response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(shop.page(state.cents));
      });
      return { ...shop, state, url: `${origin}${shop.path}` };
    }),
  );
}

/** A receiver as a user would write it. It emits "drop" for each request whose signature holds. */
async function openReceiver() {
  const receiver = Object.assign(new EventEmitter(), { secret: '' });
  const url = await serveOnLoopback(async (request, response) => {
    try {
      const headers = request.headers as Record<string, string>;
      const { type, data } = new Webhook(receiver.secret).verify(await text(request), headers) as {
        type: string;
        data: DataOf<'price.dropped'>;
      };
      console.log(
        `  webhook  ${type}: ${data.title}, ${data.previousPrice} → ${data.price} ${data.currency}; signature verified`,
      );
      response.writeHead(204).end();
      receiver.emit('drop');
    } catch {
      response.writeHead(401).end();
    }
  });
  return Object.assign(receiver, { url });
}

function show({ tier, title, price, currency }: Reply<'readPrice'>): void {
  console.log(`  ${tier?.padEnd(8)} ${title?.padEnd(24)} ${price?.padStart(8)} ${currency}`);
}

/** Everything here goes through the public API, and prints what the service really answered. */
export async function tellStory(
  api: Client,
  market: DemoMarket,
  link: string,
  stopAfterDrop: boolean,
): Promise<void> {
  const [shops, receiver] = await Promise.all([openShops(), openReceiver()]);

  console.log('\n1. Three shops, never seen before, are read from scratch.');
  for (const reading of await Promise.all(shops.map((shop) => api.readPrice({ url: shop.url }))))
    show(reading);

  console.log('\n2. Asked again, the recent readings are shared; no request is sent.');
  for (const shop of shops) show(await api.readPrice({ url: shop.url }));

  console.log('\n3. Fetched again, each page is read by the pattern learned from it.');
  for (const shop of shops) show(await api.readPrice({ url: shop.url, maxAge: 0 }));

  console.log('\n   A shop that needs JavaScript is rendered once, and then asked for its data alone.');
  const url = await openScriptShop();
  const rendered = await api.readPrice({ url });
  if (rendered.reason) console.log(`  ${rendered.reason}`);
  else for (const reading of [rendered, await api.readPrice({ url, maxAge: 0 })]) show(reading);

  console.log('\n4. A watchlist checks them every 2 seconds.');
  const watchlist = await api.createWatchlist({
    name: 'Demo',
    every: '2s',
    webhooks: [{ url: receiver.url }],
    watches: shops.map((shop) => ({ url: shop.url, label: shop.name })),
  });
  receiver.secret = watchlist.webhooks[0]?.secret ?? '';
  while ((await api.listWatches(watchlist.id, { status: 'pending' })).items.length > 0) await sleep(POLL_MS);

  for (let round = 0; ; round += 1) {
    const onSale = shops[round % shops.length];
    for (const shop of shops) shop.state.cents = shop === onSale ? shop.regular * 0.8 : shop.regular;
    console.log(`\n${round === 0 ? '5. ' : ''}${onSale?.name} drops its price by 20%.`);
    await once(receiver, 'drop');
    if (round === 0) await reprice(api, market);
    if (stopAfterDrop) return;
    if (round === 0) console.log(`\nThe service runs until Ctrl-C. Its page shows that market:\n  ${link}`);
    await sleep(SALE_EVERY_MS);
  }
}
