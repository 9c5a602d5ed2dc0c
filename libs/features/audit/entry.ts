import type { Touch } from '#features/access';
import type { Entry } from './shapes.js';

/** Whether an action is named for one thing of this type, as `addWebhook` is. What else it writes follows from that. */
export const isNamedFor = (action: string, type: string) => action.toLowerCase().endsWith(type);

/** One for each thing. A field that was written twice goes from its first value to its last. */
function merged(touches: Touch[]): Touch[] {
  const byThing = new Map<string, Touch>();
  for (const touch of touches) {
    const key = `${touch.type} ${touch.id}`;
    const earlier = byThing.get(key);
    const changes = new Map(earlier?.changes.map((change) => [change.field, change]));
    for (const change of touch.changes)
      changes.set(change.field, { ...(changes.get(change.field) ?? change), to: change.to });
    byThing.set(key, { ...touch, name: earlier?.name ?? touch.name, changes: [...changes.values()] });
  }
  return [...byThing.values()];
}

const told = ({ changes, ...target }: Touch) => ({ target, changes });

/** What an entry is about. Without one main thing, that is the watchlist, whose name the caller looks up. */
export function gistOf(action: string, touches: Touch[]): Pick<Entry, 'target' | 'changes' | 'others'> {
  const things = merged(touches);
  const watchlistId = things.find((one) => one.watchlistId)?.watchlistId;
  const main =
    things.find(({ type }) => isNamedFor(action, type)) ??
    (things.length === 1 || !watchlistId ? things[0] : undefined);
  const list = { type: 'watchlist', id: watchlistId ?? '', name: null, watchlistId: watchlistId ?? null };
  return {
    ...(main ? told(main) : { target: list, changes: [] }),
    others: things.filter((one) => one !== main).map(told),
  };
}
