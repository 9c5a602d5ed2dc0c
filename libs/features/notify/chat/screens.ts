import type { EventFacts, WatchlistEvent } from '#features/events';
import type { NotifyStore } from '../store.js';

/** Addresses of the web page's screens. */
export interface Screens {
  overview: string;
  of(event: WatchlistEvent): string;
}

function pathOf(event: WatchlistEvent, productOfWatch: string | null | undefined): string {
  const { feedId, shop }: EventFacts = event.data;
  const subjects = [
    ['products', event.productId ?? productOfWatch],
    ['watches', event.watchId],
    ['import/feeds', feedId],
    ['shops', shop],
  ];
  const [screen, id] = subjects.find(([, id]) => id) ?? [];
  return id ? `/${screen}/${encodeURIComponent(id)}` : '';
}

/** Null without a public URL. A watch's event does not name its product, so that is looked up. */
export async function screensOf(
  { watches }: Pick<NotifyStore, 'watches'>,
  publicUrl: string | null,
  watchlistId: string,
  events: WatchlistEvent[],
): Promise<Screens | null> {
  if (!publicUrl) return null;
  const overview = `${publicUrl}/lists/${watchlistId}`;
  const watchIds = new Set(events.flatMap(({ watchId, productId }) => (productId ? [] : (watchId ?? []))));
  const loaded = await Promise.all([...watchIds].map((id) => watches.load(id)));
  const productIds = new Map(loaded.map((one) => [one?.watch.id, one?.watch.productId]));
  return { overview, of: (event) => overview + pathOf(event, productIds.get(event.watchId ?? '')) };
}
