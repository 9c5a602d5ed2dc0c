import { useState } from 'react';

/** While `isHeld`, each item keeps its place: new ones come last, and one that has left stays as it was. */
export function useSteady<Item>(items: Item[], keyOf: (item: Item) => string, isHeld = true) {
  const [held, setHeld] = useState<Item[]>([]);
  const current = new Map(items.map((item) => [keyOf(item), item]));
  const shown = isHeld
    ? [...new Map([...held.map((item) => [keyOf(item), item] as const), ...current]).values()]
    : [];
  if (shown.length !== held.length) setHeld(shown);
  return { shown: isHeld ? shown : items, isGone: (item: Item) => !current.has(keyOf(item)) };
}
