import { noSuch, Refusal } from '#base/refusal';
import { shopName } from '#base/shapes';
import { type Operation, ROUTES } from '#client';
import { type Actor, reaches } from '#features/access';

/** By the first part of a path, what its second part names. */
const NOUNS = {
  ...{ watchlists: 'watchlist', watches: 'watch', products: 'product', feeds: 'feed' },
  ...{ assortments: 'assortment', discoveries: 'discovery', events: 'event', webhooks: 'webhook' },
  ...{ digests: 'digest', violations: 'violation', shops: 'shop' },
};
type Kind = keyof typeof NOUNS;

/** To which watchlists each thing belongs. */
export type Owners = Record<Kind, (id: string) => Promise<string[]>>;

/** These name nothing in their path, and keep to the actor's watchlists by themselves. */
const NARROWING: Operation[] = [
  ...(['listWatchlists', 'listEvents', 'listAllWebhooks', 'listShops'] as const),
  ...(['readPrice', 'ask', 'getRates', 'listAudit', 'exportAudit'] as const),
];

function kindOf(operation: Operation): Kind | null {
  const [, kind = '', named] = ROUTES[operation][1].split('/');
  return kind in NOUNS && named?.startsWith(':') ? (kind as Kind) : null;
}

/** Whatever is not known to keep to some watchlists is closed to an actor who is limited to them. */
export const isOpenTo = ({ watchlistIds }: Actor, operation: Operation) =>
  watchlistIds === null || NARROWING.includes(operation) || kindOf(operation) !== null;

/** To a limited actor, what belongs to other watchlists is not there. */
export async function refuseOutOfReach(
  owners: Owners,
  actor: Actor,
  operation: Operation,
  { id, shop }: { id?: string; shop?: string },
): Promise<void> {
  if (!isOpenTo(actor, operation))
    throw new Refusal('forbidden', 'This needs access to all watchlists, and yours is limited to some.');
  const kind = actor.watchlistIds && kindOf(operation);
  if (!kind) return;
  const watchlistIds = await owners[kind](id ?? shopName.safeParse(shop).data ?? '');
  if (!watchlistIds.some((one) => reaches(actor, one))) throw noSuch(NOUNS[kind]);
}
