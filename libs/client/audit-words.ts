import type { Operation } from './routes.js';
import type { ItemOf } from './types.js';

type Entry = ItemOf<'listAudit'>;

/** What each action of the audit log did. */
export const DEEDS: Partial<
  Record<Operation | 'applyFeed' | 'approvePrice' | 'acceptMatches' | 'signIn', string>
> = {
  createWatchlist: 'Created a watchlist',
  editWatchlist: 'Changed a watchlist',
  deleteWatchlist: 'Deleted a watchlist',
  checkWatchlist: 'Asked to check all watches',
  addWatch: 'Added a watch',
  addWatches: 'Added watches',
  changeWatches: 'Changed watches in bulk',
  editWatch: 'Changed a watch',
  deleteWatch: 'Deleted a watch',
  checkWatch: 'Asked for a check',
  addProduct: 'Added a product',
  setPrices: 'Set prices',
  editProduct: 'Changed a product',
  deleteProduct: 'Deleted a product',
  snoozeProducts: 'Snoozed or woke undercuts',
  replacePricing: 'Changed the pricing rules',
  decideSuggestions: 'Decided on suggestions',
  approvePrice: 'Approved its own price',
  createPriceFeed: 'Made a price feed',
  deletePriceFeed: 'Deleted the price feed',
  importSheet: 'Imported a file',
  addFeed: 'Added a feed',
  editFeed: 'Changed a feed',
  deleteFeed: 'Deleted a feed',
  runFeed: 'Asked a feed to run',
  approveFeedRun: "Approved a feed's held run",
  applyFeed: 'Brought in its file',
  addAssortment: 'Added a range',
  editAssortment: 'Changed a range',
  deleteAssortment: 'Deleted a range',
  runAssortment: 'Asked to read a range',
  acceptMatches: 'Watched its matches',
  startDiscovery: 'Started a search',
  cancelDiscovery: 'Cancelled a search',
  watchFindings: 'Watched what a search found',
  decideProposals: 'Decided on proposals',
  replayEvent: 'Sent an event again',
  addWebhook: 'Added a webhook',
  editWebhook: 'Changed a webhook',
  deleteWebhook: 'Deleted a webhook',
  rotateSecret: "Rotated a webhook's secret",
  testWebhook: 'Tested a webhook',
  replayWebhook: 'Sent failed deliveries again',
  addDigest: 'Added a digest',
  editDigest: 'Changed a digest',
  deleteDigest: 'Deleted a digest',
  sendDigest: 'Asked to send a digest',
  confirmWatch: 'Confirmed a price',
  teachWatch: 'Corrected a reading',
  forgetExamples: "Removed a watch's corrections",
  undoExample: 'Undid a correction',
  replaceProfile: "Changed a shop's profile",
  rollBackProfile: "Rolled a shop's profile back",
  importProfile: "Imported a shop's profile",
  signIn: 'Signed in at the provider',
  admitPerson: 'Admitted a person',
  editPerson: "Changed a person's rights",
  removePerson: 'Removed a person',
  readmitPerson: 'Admitted a person again',
  createToken: 'Made a token',
  revokeToken: 'Revoked a token',
};

const FIELDS: Record<string, string> = {
  sku: 'SKU',
  gtin: 'GTIN',
  url: 'URL',
  storefrontUrl: 'Our page',
  map: 'Minimum advertised price',
  vatPercent: 'VAT percent',
  productId: 'Product',
  own: 'Our own page',
  errand: 'Search',
  checkRequestedAt: 'Check asked for',
  requestedAt: 'Run asked for',
};

/** A type's name, for one and for many. */
const NOUNS: Record<string, string[]> = {
  watch: ['watch', 'watches'],
  assortment: ['range'],
  discovery: ['search', 'searches'],
  delivery: ['delivery', 'deliveries'],
  pricing: ['set of pricing rules', 'sets of pricing rules'],
  history: ['price history', 'price histories'],
  person: ['person', 'people'],
};

const TIME = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):[\d.]+Z$/;

function spaced(name: string): string {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace('.', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function valueInWords(value: unknown, isInner = false): string {
  if (value === null) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return String(value).replace(TIME, '$1 $2 UTC');
  const parts = Array.isArray(value)
    ? value.map((one) => valueInWords(one, true))
    : Object.entries(value).map(([name, one]) => `${spaced(name).toLowerCase()} ${valueInWords(one, true)}`);
  return parts.length === 0 ? 'none' : isInner ? `(${parts.join(', ')})` : parts.join(', ');
}

export const deedInWords = (action: string) => DEEDS[action as keyof typeof DEEDS] ?? spaced(action);

/** A token or a rule may have any name, and must not pass for a person. */
export const authorInWords = ({ kind, name }: Entry['actor']) =>
  kind === 'rule' || kind === 'token' ? `${spaced(kind)} “${name}”` : name;

export const targetInWords = ({ type, name }: Entry['target']) => name ?? spaced(NOUNS[type]?.[0] ?? type);

export function changeInWords({ field, from, to }: Entry['changes'][number]): string {
  const [name, before, after] = [FIELDS[field] ?? spaced(field), valueInWords(from), valueInWords(to)];
  if (from === null) return `${name}: ${after}`;
  if (to === null) return `${name}: was ${before}`;
  // Only a mask makes them look alike.
  return before === after ? `${name}: changed` : `${name}: ${before} → ${after}`;
}

/** How many things an entry changed. Null if it is only one. */
export function countsInWords({ counts }: Entry): string | null {
  const all = Object.entries(counts);
  if (all.reduce((sum, [, count]) => sum + count, 0) < 2) return null;
  const inWords = all.map(([type, count]) => {
    const [one = type, many = `${one}s`] = NOUNS[type] ?? [];
    return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
  });
  return inWords.join(', ');
}
