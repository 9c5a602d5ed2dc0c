/** A queue in which the shops take turns, however much each has waiting. */
export function createShopLine<Item>() {
  const lines = new Map<string, Item[]>();
  let size = 0;

  function sendBack(shop: string): void {
    const line = lines.get(shop);
    lines.delete(shop);
    if (line?.length) lines.set(shop, line);
  }

  return {
    size: () => size,
    has: (shop: string) => lines.has(shop),
    sendBack,

    push(shop: string, item: Item): void {
      const line = lines.get(shop) ?? [];
      line.push(item);
      lines.set(shop, line);
      size += 1;
    },

    /** The item whose turn it is, among those that head a shop's line and are eligible. */
    peek(isEligible: (item: Item) => boolean = () => true): Item | undefined {
      for (const [first] of lines.values()) if (first && isEligible(first)) return first;
      return undefined;
    },

    /** Removes the shop's first item, and ends its turn. */
    shift(shop: string): void {
      if (lines.get(shop)?.shift()) size -= 1;
      sendBack(shop);
    },
  };
}
