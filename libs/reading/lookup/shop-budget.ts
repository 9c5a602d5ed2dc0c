import { createShopLine } from './shop-line.js';

type Release = () => void;
type Waiter = { shop: string; amount: number; admit(release: Release): void };

/** Lends out up to `total` of something, and up to `share` to one shop. Shops that wait take turns. */
export function createShopBudget(total: number, share = total) {
  const line = createShopLine<Waiter>();
  const heldByShop = new Map<string, number>();
  let held = 0;

  const heldBy = (shop: string) => heldByShop.get(shop) ?? 0;
  // What is too large to fit at all goes alone.
  const fits = (amount: number, used: number, limit: number) => used === 0 || used + amount <= limit;
  const isInShare = ({ shop, amount }: Omit<Waiter, 'admit'>) => fits(amount, heldBy(shop), share);

  function add(shop: string, amount: number): void {
    held += amount;
    heldByShop.set(shop, heldBy(shop) + amount);
    if (heldBy(shop) === 0) heldByShop.delete(shop);
  }

  /** Counts what is in use already, whether it fits or not. */
  function hold(shop: string, amount: number): Release {
    add(shop, amount);
    return () => {
      add(shop, -amount);
      line.sendBack(shop);
      admitNext();
    };
  }

  // Nobody passes the one whose turn it is, or small amounts could keep a large one waiting for ever.
  function admitNext(): void {
    for (
      let next = line.peek(isInShare);
      next && fits(next.amount, held, total);
      next = line.peek(isInShare)
    ) {
      line.shift(next.shop);
      next.admit(hold(next.shop, next.amount));
    }
  }

  return {
    hold,
    waiting: line.size,
    isWaiting: line.has,

    /** Null if it would have to wait. */
    tryTake(shop: string, amount: number): Release | null {
      const isFirst = !line.has(shop) && !line.peek(isInShare);
      return isFirst && isInShare({ shop, amount }) && fits(amount, held, total) ? hold(shop, amount) : null;
    },

    take: (shop: string, amount: number) =>
      new Promise<Release>((admit) => {
        line.push(shop, { shop, amount, admit });
        admitNext();
      }),
  };
}
