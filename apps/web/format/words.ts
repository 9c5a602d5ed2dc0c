import type { EventFacts, EventType, OptInEventType } from '#features/events';
import type { Tier, Token, Watch, Webhook } from '../api/types.js';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export const STATUSES: Record<Watch['status'], { name: string; tone: Tone; meaning: string }> = {
  ok: { name: 'OK', tone: 'good', meaning: 'The price was read.' },
  pending: { name: 'Waiting', tone: 'plain', meaning: 'The page has not been checked yet.' },
  'no-price': {
    name: 'No price',
    tone: 'warn',
    meaning: 'The page opens, but shows no price that we can be sure of.',
  },
  gone: { name: 'Gone', tone: 'bad', meaning: 'The shop has removed this page. Look for its new address.' },
  blocked: { name: 'Blocked', tone: 'bad', meaning: 'The shop turns automatic visitors away.' },
  disallowed: { name: 'Not allowed', tone: 'warn', meaning: 'We are not allowed to visit this page.' },
  unreachable: { name: 'Unreachable', tone: 'warn', meaning: 'The shop did not deliver the page.' },
};

export const TIERS: Record<Tier, { name: string; meaning: string }> = {
  scratch: { name: 'From scratch', meaning: 'The whole page was read, and each amount on it was weighed.' },
  pattern: { name: 'By pattern', meaning: 'Nothing that matters had changed since the last full reading.' },
  social: { name: 'Shared', meaning: 'A recent reading of the same page was used, so no request was sent.' },
};

type Named<Type> = { name: string } & (Type extends OptInEventType ? { optIn: true } : { optIn?: never });

export const EVENTS: { [Type in Exclude<EventType, 'webhook.test'>]: Named<Type> } = {
  'price.dropped': { name: 'Price dropped' },
  'shop.repaired': { name: 'Shop repaired' },
  'shop.broken': { name: 'Shop broken' },
  'watch.product_changed': { name: 'Page shows another product' },
  'watch.needs_review': { name: 'Price needs a look' },
  'feed.failed': { name: 'Feed failed' },
  'feed.held': { name: 'Feed waits for approval' },
  'price.approved': { name: 'Our new price is approved' },
  'price.missed': { name: 'Approved price did not arrive' },
  'price.spiral': { name: 'A competitor follows our moves' },
  'price.increased': { name: 'Price rose', optIn: true },
  'stock.changed': { name: 'Stock changed', optIn: true },
  'product.undercut': { name: 'We are undercut', optIn: true },
  'product.map_violated': { name: 'Under the minimum advertised price', optIn: true },
  'watch.failing': { name: 'Watch keeps failing', optIn: true },
  'watch.recovered': { name: 'Watch recovered', optIn: true },
};

export const ROLES: Record<Token['role'], { name: string; meaning: string }> = {
  read: {
    name: 'Reader',
    meaning: 'Sees and exports everything but costs, margins, secrets and who did what.',
  },
  editor: {
    name: 'Editor',
    meaning:
      'Also changes watchlists, products and watches, sets rules, approves prices, teaches, searches and runs feeds.',
  },
  admin: {
    name: 'Admin',
    meaning:
      'Also deletes watchlists, and manages feeds, webhooks, digests, profiles, markets, people and tokens.',
  },
};

export const FORMATS: Record<Webhook['format'], string> = {
  json: 'Signed JSON',
  slack: 'Slack',
  discord: 'Discord',
  teams: 'Microsoft Teams',
  ntfy: 'ntfy',
};

const STOCK: Record<string, string> = {
  InStock: 'In stock',
  OutOfStock: 'Out of stock',
  PreOrder: 'Pre-order',
  BackOrder: 'Back-order',
};

export const stockName = (availability: string | null) =>
  availability ? (STOCK[availability] ?? availability) : 'Stock unknown';

export const eventName = (type: EventType) => (type === 'webhook.test' ? 'Test' : EVENTS[type].name);

export const watchName = ({ label, latest, url }: Watch) => label || latest?.title || url;

export const subjectOf = ({ data }: { data: EventFacts }) =>
  data.name || data.title || data.label || data.sku || data.url;

export const webhookName = ({ name, format, url }: Webhook) => name ?? `${FORMATS[format]} to ${hostOf(url)}`;

/** As shops are named: a port counts only where the host has no name. */
export function hostOf(url: string): string {
  if (!URL.canParse(url)) return url;
  const { host, hostname } = new URL(url);
  return /\.[a-z][^.]*$/.test(hostname) ? hostname.replace(/^www\./, '') : host;
}
