import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import type { Client, Input } from '#client';
import type { EventBody } from '#features/events';
import { serveOnLoopback } from './loopback.js';

const POLL_MS = 100;

const RULES: Input<'replacePricing'>['rules'] = [
  {
    name: 'Coffee: stay near the mean',
    when: { category: 'Coffee' },
    follow: 'mean',
    ...{ offsetPercent: -2, minMarginPercent: 20, maxStepPercent: 10, ending: '0.90' },
  },
  {
    name: 'Just under the cheapest',
    follow: 'cheapest',
    offset: '-0.01',
    minMarginPercent: 20,
    ending: '0.90',
  },
];

/** Our made-up shop. It takes each approved price whose signature holds, and its feed then shows that. */
export async function openOurShop() {
  const shop = { secret: '', prices: new Map<string, string>() };
  const origin = await serveOnLoopback(async (request, response) => {
    try {
      const headers = request.headers as Record<string, string>;
      const event = new Webhook(shop.secret).verify(await text(request), headers) as EventBody;
      if (event.type === 'price.approved') shop.prices.set(event.data.sku, event.data.price);
      response.writeHead(204).end();
    } catch {
      response.writeHead(401).end();
    }
  });
  return Object.assign(shop, { url: `${origin}/repricer` });
}

export interface DemoMarket {
  watchlistId: string;
  feedId: string;
  shop: Awaited<ReturnType<typeof openOurShop>>;
}

async function until<Found>(look: () => Promise<Found> | Found): Promise<NonNullable<Found>> {
  for (;;) {
    const found = await look();
    if (found) return found;
    await sleep(POLL_MS);
  }
}

/** From our feed to a price in our shop, through the public API. */
export async function reprice(api: Client, { watchlistId, feedId, shop }: DemoMarket): Promise<void> {
  await until(async () => (await api.getFeed(feedId)).lastRun);
  const { products, compared, undercut } = await api.getOverview(watchlistId);
  console.log(
    `\n6. A kitchen shop's feed lists ${products} products. Of ${compared} compared, ${undercut} are undercut.`,
  );

  console.log('\n7. Two pricing rules are replayed over the last 90 days, and saved.');
  const { replay } = await api.previewPricing(watchlistId, { rules: RULES });
  for (const [name, score] of Object.entries({ 'as it was': replay.actual, 'by the rules': replay.rules }))
    console.log(
      `  ${name.padEnd(13)} cheapest on ${score.daysCheapest} of ${replay.days} days, at a margin of ${score.meanMarginPercent}%`,
    );
  await api.replacePricing(watchlistId, { rules: RULES });

  // A competitor that is read meanwhile can outdate a suggestion, which is then refused.
  const { sku, name, price, suggestedPrice, because, productId } = await until(async () => {
    const [first] = (await api.listSuggestions(watchlistId, { direction: 'cut', limit: 1 })).items;
    return first && (await api.decideSuggestions(watchlistId, { approve: [first.id] })).approved
      ? first
      : null;
  });
  console.log(`\n8. One suggestion is approved: ${name}, ${price} → ${suggestedPrice} EUR.\n  ${because}`);
  console.log(
    `  webhook  price.approved: ${sku} at ${await until(() => shop.prices.get(sku))} EUR; signature verified`,
  );
  await api.runFeed(feedId);
  await until(async () => (await api.getProduct(productId)).price === suggestedPrice);
  console.log('  feed     our shop shows the new price');
}
