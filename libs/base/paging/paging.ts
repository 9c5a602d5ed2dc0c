export interface Paging {
  limit: number;
  /** The `next` of the batch before. */
  cursor?: string | undefined;
  /** Asks for `total`. */
  count?: boolean | undefined;
}

export interface Listed<Item> {
  items: Item[];
  next: string | null;
  total?: number | undefined;
}

/** The most items that a list gives at once. */
export const MAX_LIMIT = 1000;

/** All of a list, a batch at a time. No batch is empty. */
export async function* batchesOf<Item>(list: (paging: Paging) => Promise<Listed<Item>>, limit = MAX_LIMIT) {
  let cursor: string | undefined;
  do {
    const { items, next } = await list({ limit, cursor });
    if (items.length > 0) yield items;
    cursor = next ?? undefined;
  } while (cursor);
}

export async function* eachOf<Item>(list: (paging: Paging) => Promise<Listed<Item>>) {
  for await (const items of batchesOf(list)) yield* items;
}

export async function allOf<Item>(list: (paging: Paging) => Promise<Listed<Item>>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const items of batchesOf(list)) all.push(...items);
  return all;
}

export const mapListed = <Item, Shown>(listed: Listed<Item>, show: (item: Item) => Shown) => ({
  ...listed,
  items: listed.items.map(show),
});
