import type { DataOf, EventFacts, EventType, WatchlistEvent } from '#features/events';
import { inert } from './inert.js';

const MAX_NAME_CHARS = 100;
const MAX_REASON_CHARS = 160;
// A longer one would crowd the other lines out of a message.
const MAX_LINK_CHARS = 1000;

/** Its label is the host that it leads to, or our own name: never a shop's text. */
export interface Link {
  label: string;
  url: string;
}

/** One event, in words. */
export interface Line {
  name: string;
  detail: string;
  /** To the shop's page, then to the screen in pricewatch, as far as there are such. */
  links: Link[];
}

interface Kind<Data> {
  one: string;
  many: string;
  /** The amount that the price is measured against. */
  from?(data: Data): string | null | undefined;
  detail(data: Data, percent: string): string;
}

const STOCK_WORDS: Record<string, string> = {
  InStock: 'back in stock',
  OutOfStock: 'sold out',
  PreOrder: 'on pre-order',
  BackOrder: 'on back order',
};

const money = ({ price, currency }: EventFacts) => [price, currency].filter(Boolean).join(' ');

const ourPrice = ({ ownComparablePrice, ownPrice }: EventFacts) => ownComparablePrice ?? ownPrice;

/** A competitor's price on our terms, with the steps from what its page shows. */
function compared(data: EventFacts): string {
  const { comparablePrice: price, comparableCurrency: currency, adjustments = [] } = data;
  const steps = adjustments.map(({ note }) => note).join('; ');
  return steps ? `${money({ price, currency })} (${inert(steps, MAX_REASON_CHARS)})` : money(data);
}

function dropDetail(data: DataOf<'price.dropped'>, percent: string): string {
  const { previousPrice, referencePrice, availability } = data;
  return [
    previousPrice
      ? `${previousPrice} → ${money(data)} (−${percent})`
      : `${money(data)}, under ${referencePrice}`,
    availability && availability !== 'InStock' && STOCK_WORDS[availability],
  ]
    .filter(Boolean)
    .join(', ');
}

/** In the order in which a heading counts them. */
export const KINDS: { [Type in EventType]: Kind<DataOf<Type>> } = {
  'product.undercut': {
    one: 'undercut',
    many: 'undercuts',
    from: ourPrice,
    detail: (data, percent) => `undercut at ${compared(data)}, ${percent} under our ${ourPrice(data)}`,
  },
  'product.map_violated': {
    one: 'price under MAP',
    many: 'prices under MAP',
    from: ({ map }) => map,
    detail: (data, percent) => `advertised at ${compared(data)}, ${percent} under the minimum of ${data.map}`,
  },
  'price.dropped': {
    one: 'price drop',
    many: 'price drops',
    from: ({ previousPrice, referencePrice }) => previousPrice ?? referencePrice,
    detail: dropDetail,
  },
  'price.increased': {
    one: 'price rise',
    many: 'price rises',
    from: ({ previousPrice }) => previousPrice,
    detail: (data, percent) => `${data.previousPrice} → ${money(data)} (+${percent})`,
  },
  'stock.changed': {
    one: 'stock change',
    many: 'stock changes',
    detail: (data) => `${STOCK_WORDS[data.availability ?? '']}${data.price ? ` at ${money(data)}` : ''}`,
  },
  'watch.product_changed': {
    one: 'changed product',
    many: 'changed products',
    detail: (data) => `the page now shows another product, at ${money(data)}`,
  },
  'watch.needs_review': {
    one: 'price that needs a look',
    many: 'prices that need a look',
    detail({ amounts, previousPrice, ...data }) {
      if (data.doubts.includes('other-product'))
        return `is this our product? The page, at ${money(data)}, seems to show another`;
      const others = amounts.slice(1).map(({ amount }) => `, or ${amount}`);
      return `is it ${money(data)}${others.join('')}?${previousPrice ? ` It was ${previousPrice}` : ''}`;
    },
  },
  'price.spiral': {
    one: 'price spiral',
    many: 'price spirals',
    from: ({ previousPrice }) => previousPrice,
    detail: (data) =>
      `${inert(data.shop, MAX_NAME_CHARS)} follows our moves, so the next, to ${money(data)}, waits for you`,
  },
  'price.missed': {
    one: 'missed price',
    many: 'missed prices',
    detail: (data) => `${money(data)} was approved. ${inert(data.reason, MAX_REASON_CHARS)}`,
  },
  'price.approved': {
    one: 'approved price',
    many: 'approved prices',
    detail: (data) =>
      `our ${data.previousPrice} → ${money(data)}, approved by ${inert(data.approvedBy, MAX_NAME_CHARS)}`,
  },
  'feed.held': {
    one: 'held feed',
    many: 'held feeds',
    detail: ({ reason }) => `it waits for your approval. ${inert(reason, MAX_REASON_CHARS)}`,
  },
  'feed.failed': {
    one: 'failed feed',
    many: 'failed feeds',
    detail: ({ reason }) => `nothing was changed. ${inert(reason, MAX_REASON_CHARS)}`,
  },
  'shop.broken': {
    one: 'broken shop',
    many: 'broken shops',
    detail: () => 'its pages have changed, and its prices must be taught again',
  },
  'shop.repaired': {
    one: 'repaired shop',
    many: 'repaired shops',
    detail: () => 'its pages have changed, and its prices were found again',
  },
  'watch.failing': {
    one: 'failing watch',
    many: 'failing watches',
    detail: ({ status, reason }) => `no price can be read: ${inert(reason ?? status, MAX_REASON_CHARS)}`,
  },
  'watch.recovered': {
    one: 'recovered watch',
    many: 'recovered watches',
    detail: (data) => `read again${data.price ? `, at ${money(data)}` : ''}`,
  },
  'webhook.test': { one: 'test', many: 'tests', detail: () => 'alerts will arrive here' },
};

const kindOf = (type: EventType) => KINDS[type] as Kind<EventFacts>;

/** How far the event's price moved, as a share. It orders lines and is shown rounded, so a float will do. */
export function moveOf({ type, data }: WatchlistEvent): number {
  const from = Number(kindOf(type).from?.(data));
  const { comparablePrice, price }: EventFacts = data;
  return from > 0 ? Math.abs(Number(comparablePrice ?? price) / from - 1) : 0;
}

export function linkOf(address: string, label?: string): Link {
  const { host, origin, pathname, search, hash } = new URL(address);
  // These would end a link early in Markdown.
  const rest = `${pathname}${search}${hash}`.replace(
    /[()\\`|]/g,
    (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return { label: label ?? host, url: rest.length > MAX_LINK_CHARS ? origin : origin + rest };
}

export function lineOf(event: WatchlistEvent, screen?: string): Line {
  const data: EventFacts = event.data;
  const link = data.url ? linkOf(data.url) : null;
  const names = event.productId
    ? [data.name, data.sku]
    : [
        data.label,
        data.title && [data.title, data.variant].filter(Boolean).join(', '),
        data.shop,
        data.feedId && 'Our catalogue',
      ];
  const percent = moveOf(event) * 100;
  return {
    name:
      names.map((name) => inert(name ?? '', MAX_NAME_CHARS)).find(Boolean) ??
      (link ? 'Untitled page' : 'pricewatch'),
    detail: kindOf(event.type).detail(data, `${percent.toFixed(percent < 1 ? 2 : 1)}%`),
    links: [link ?? [], screen ? linkOf(screen, 'pricewatch') : []].flat(),
  };
}
