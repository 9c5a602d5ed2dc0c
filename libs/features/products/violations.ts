import { compareAmounts } from '#base/money';
import { sortableTime, type Violation } from '#features/events';
import type { Competitor } from './competitor.js';
import type { Position } from './position.js';
import type { Product } from './product.js';

/** The offer of a competitor that is surely under the minimum now. */
function offenceOf({ belowMap, isUnconfirmed, advertised }: Competitor) {
  return belowMap && !isUnconfirmed && advertised?.price ? { ...advertised, price: advertised.price } : null;
}

/** As an announced one does, it outlasts a failing page or a doubt. It ends with its page, its seller or its minimum. */
function goesOn(open: Violation, { announced }: Product, position: Position | null): boolean {
  const competitor = position?.competitors.find(({ watchId }) => watchId === open.watchId);
  if (!competitor || competitor.excluded || competitor.status === 'gone') return false;
  if (position?.map?.currency !== open.currency) return false;
  const offence = offenceOf(competitor);
  if (offence) return offence.seller === open.seller;
  return announced.violations.some(({ watchId, spell }) => watchId === open.watchId && spell !== 'ended');
}

/** The product with its running violations, and with each start, new low and end in its outbox. */
export function withViolations(product: Product, position: Position | null, now: Date): Product {
  const { id: productId, watchlistId, version, violations: before = [] } = product;
  const running = before.filter((open) => goesOn(open, product, position));
  const changed: Violation[] = before.flatMap((open) =>
    running.includes(open) ? [] : { ...open, endedAt: now, version },
  );
  const violations = (position?.competitors ?? []).flatMap((competitor): Violation | [] => {
    const { watchId, shop, url } = competitor;
    const [open, offence] = [running.find((one) => one.watchId === watchId), offenceOf(competitor)];
    if (!offence || !position?.map) return open ?? [];
    const { amount: map, currency } = position.map;
    const isLower = !open || compareAmounts(offence.price, open.lowestPrice) < 0;
    if (open?.map === map && !isLower) return open;
    const begun = open ?? {
      id: `${watchlistId}_${sortableTime(now)}${watchId}${version.toString(36)}`,
      ...{ watchlistId, productId, watchId, shop, url, seller: offence.seller, map, currency },
      ...{ firstPrice: offence.price, startedAt: now, endedAt: null },
    };
    const violation = {
      ...begun,
      map,
      lowestPrice: isLower ? offence.price : (open?.lowestPrice ?? offence.price),
      version,
    };
    changed.push(violation);
    return violation;
  });
  if (changed.length === 0) return product;
  const id = `${productId}_${sortableTime(now)}_${version}`;
  const item = { id, at: now, history: [], events: [], violations: changed };
  return { ...product, violations, outbox: [...product.outbox, item] };
}
