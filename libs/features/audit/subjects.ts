import type { Owner } from '#features/access';
import type { Discovery, Proposal } from '#features/discovery';
import type { Delivery, Webhook } from '#features/notify';
import { type Product, productSettings } from '#features/products';
import type { Digest } from '#features/reports';
import type { Repriced } from '#features/repricing';
import { NO_PROFILE } from '#features/shops';
import type { Watch } from '#features/watches';
import {
  COOKIES,
  EMAILS,
  HEADERS,
  hostOnly,
  OPEN_URL,
  PLAIN,
  plain,
  SECRET,
  SECRET_URL,
  within,
  withoutKeys,
} from './masks.js';
import type { Field, Held, Subject } from './touch.js';

type Repricing = Repriced['repricing'];

/** The action of a rule that approves its own price. */
export const RULE_APPROVAL = 'approvePrice';

const SCHEDULE = plain('every', 'cron', 'timezone', 'paused');
const SENT = { headers: HEADERS, cookies: COOKIES, proxy: SECRET_URL };

const byName = ({ name }: { name: string }) => name;
const onlyIn = (actions: string[], path: string, more: Partial<Field> = {}): Field => ({
  ...PLAIN,
  path: [path],
  onlyIn: actions,
  ...more,
});

const products: Subject = {
  type: 'product',
  nameOf: ({ sku, name }: Product) => (name ? `${name} (${sku})` : sku),
  needs: ['sku', 'name'],
  fields: {
    ...plain('sku', ...Object.keys(productSettings.defaults)),
    ...{ image: OPEN_URL, storefrontUrl: OPEN_URL },
    snoozed: onlyIn(['snoozeProducts'], 'snooze', { read: Boolean }),
    approvedPrice: onlyIn(['decideSuggestions', RULE_APPROVAL], 'repricing', {
      read: (state: Repricing) =>
        state?.approval && [state.advice?.suggestedPrice, state.advice?.price, state.approval.at],
      show: ([price]: [string]) => price,
      replaces: ([, ours]: [string, string]) => ours,
    }),
    rejectedPrice: onlyIn(['decideSuggestions'], 'repricing', {
      read: (state: Repricing) => state?.declined?.suggestedPrice,
    }),
  },
};

const watches: Subject = {
  type: 'watch',
  nameOf: ({ label, url }: Watch) => label || withoutKeys(url),
  fields: {
    url: OPEN_URL,
    ...plain('label', 'alert', 'inheritAlert', 'paused', 'priority', 'productId', 'own', 'quantity'),
    ...plain('excluded', 'rules'),
    checkRequestedAt: onlyIn(['checkWatch', 'checkWatchlist', 'changeWatches'], 'checkRequestedAt'),
    corrections: onlyIn(['teachWatch', 'undoExample'], 'lessons', { read: (all: unknown[]) => all.length }),
    price: onlyIn(['teachWatch', 'deleteWatch'], 'latest', {
      read: (latest: Watch['latest']) => latest?.price,
    }),
    priceInDoubt: onlyIn(['confirmWatch', 'teachWatch'], 'review', {
      read: (review: Watch['review']) => review?.amounts[0]?.amount,
    }),
  },
};

const shops: Subject = {
  type: 'shop',
  nameOf: ({ _id }: { _id: string }) => _id,
  blank: NO_PROFILE,
  fields: within('profile', '', {
    // A setting that is not listed below is taken for a secret.
    ...Object.fromEntries(Object.keys(NO_PROFILE.profile).map((name) => [name, SECRET])),
    ...plain('automatic', 'currency', 'locale', 'clues', 'discardWords', 'settled', 'ignoreParams'),
    ...plain('browser', 'rate', 'dailyBudget', 'ignoreRobots', 'search', 'attributes'),
    ...plain('selectors', 'taught', 'avoid'),
    ...SENT,
    renderer: SECRET_URL,
  }),
};

/** The audited collections, by name. Every write to one of them during a deed is recorded. */
export const SUBJECTS: Record<string, Subject> = {
  products,
  watches,
  shops,
  watchlists: {
    type: 'watchlist',
    nameOf: byName,
    fields: {
      ...plain('name', 'currency', 'alert', 'comparison', 'events'),
      ...SCHEDULE,
      ...within('market', 'market.', { ...SENT, shops: PLAIN }),
    },
  },
  pricings: {
    type: 'pricing',
    nameOf: () => null,
    fields: { ...plain('rules', 'currency'), priceFeed: { ...SECRET, path: ['feedHash'] } },
  },
  feeds: {
    type: 'feed',
    nameOf: ({ url }: { url: string }) => hostOnly(url),
    fields: {
      ...{ url: SECRET_URL, headers: HEADERS, reading: PLAIN, ...SCHEDULE },
      requestedAt: onlyIn(['runFeed', 'approveFeedRun'], 'requestedAt'),
      approved: onlyIn(['approveFeedRun'], 'approved', { show: Boolean }),
    },
  },
  assortments: {
    type: 'assortment',
    nameOf: ({ url }: { url: string }) => withoutKeys(url),
    fields: {
      ...{ url: OPEN_URL, autoAccept: PLAIN, ...SCHEDULE },
      requestedAt: onlyIn(['runAssortment'], 'requestedAt'),
    },
  },
  discoveries: {
    type: 'discovery',
    nameOf: ({ errand }: Discovery) => errand.kind,
    fields: {
      ...plain('errand', 'budget', 'cancelledAt'),
      shops: onlyIn(['startDiscovery'], 'lanes', {
        read: (lanes: Discovery['lanes']) => lanes.map(({ shop }) => shop),
      }),
    },
  },
  proposals: {
    type: 'proposal',
    nameOf: ({ url }: Proposal) => withoutKeys(url),
    needs: ['url'],
    fields: { status: onlyIn(['decideProposals'], 'status') },
  },
  webhooks: {
    type: 'webhook',
    nameOf: ({ name, url }: Webhook) => name ?? hostOnly(url),
    fields: {
      ...plain('name', 'format', 'events', 'paused', 'disabledAt', 'heldUntil'),
      ...{ url: SECRET_URL, secret: SECRET },
    },
  },
  deliveries: {
    type: 'delivery',
    nameOf: ({ eventId }: Delivery) => eventId,
    needs: ['eventId'],
    fields: Object.fromEntries(
      ['status', 'nextAttemptAt'].map((name) => [
        name,
        onlyIn(['testWebhook', 'replayWebhook', 'replayEvent'], name),
      ]),
    ),
  },
  digests: {
    type: 'digest',
    nameOf: ({ cron }: Digest) => cron,
    needs: ['email'],
    fields: {
      ...{ ...plain('webhookId', 'attachPositions'), emails: EMAILS, ...SCHEDULE },
      nextAt: onlyIn(['sendDigest'], 'chat', {
        read: (chat: Digest['chat'], { email }: Held) => chat.dueAt ?? (email as Digest['email']).dueAt,
      }),
    },
  },
  people: {
    type: 'person',
    nameOf: byName,
    isForAdmins: true,
    fields: plain('name', 'email', 'role', 'claimedRole', 'watchlistIds', 'signedInAt', 'removedAt'),
  },
  tokens: {
    type: 'token',
    nameOf: byName,
    isForAdmins: true,
    fields: {
      ...plain('name', 'role', 'watchlistIds', 'expiresAt'),
      owner: { show: ({ id }: Owner) => id },
      token: { ...SECRET, path: ['hash'] },
    },
  },
};

/** A type that is no subject is for admins too. */
export const isForAdmins = (type: string) =>
  !Object.values(SUBJECTS).some((subject) => subject.type === type && !subject.isForAdmins);
