import { normalizeAmount } from '#money';
import { judgeAvailability } from './availability.js';
import { type Candidate, isStanding, ratio, sameAmount } from './candidate.js';
import { decide } from './decide.js';
import { explain } from './explanation.js';
import { identify } from './identity.js';
import { settle } from './market.js';
import { type Explanation, emptyOffer, type Offer, type PageOptions } from './offer.js';
import type { Span } from './page/element.js';
import { loadPage, parseUrl } from './page/page.js';
import { type Scene, survey } from './scene.js';
import type { Fragment } from './visible/fragments.js';
import { type Zone, zoneOf } from './zone.js';

/** What a price was read from, for a pattern to point at. */
export interface Grounds {
  scene: Scene;
  zone: Zone;
  /** Source outside the zone and the declared products that the offer depends on. */
  spans: Span[];
}

export interface Scratch {
  offer: Offer;
  explanation: Explanation;
  grounds: Grounds | null;
}

const FORMER_PRICE_RULES = new Set([
  'struck-through',
  'reference-price',
  'regular-beside-sale',
  'higher-twin',
]);
const FORMER_PRICE_REACH_CHARS = 120;
// A former price more than twenty times the present one is in another unit.
const MAX_REDUCTION = 20;

export function readPage(html: string, options: PageOptions): Scratch {
  const scene = survey(loadPage(html, parseUrl(options.url)));
  const decision = decide(scene, parseUrl(options.requestedUrl));
  const { status, chosen } = decision;
  const explanation = explain([...scene.fragments, ...scene.claims], decision);
  if (status === 'blocked' || status === 'gone')
    return { offer: emptyOffer(status), explanation, grounds: null };

  const shown = scene.fragments.find((fragment) => fragment === chosen);
  const zone = zoneOf(scene, shown);
  const spans: Span[] = [];
  const offer = {
    ...emptyOffer(status),
    availability: judgeAvailability(scene, zone, chosen !== null),
    ...identify(scene, chosen?.amount ?? null, spans),
  };
  if (!chosen) return { offer, explanation, grounds: null };

  const currency = currencyOf(scene, chosen, shown, spans);
  const regular = regularAmountOf(scene, chosen, shown);
  const regularPrice = regular ? normalizeAmount(regular, currency) : null;
  return {
    offer: { ...offer, price: normalizeAmount(chosen.amount, currency), currency, regularPrice },
    explanation,
    grounds: { scene, zone, spans },
  };
}

function currencyOf(
  scene: Scene,
  chosen: Candidate,
  shown: Fragment | undefined,
  spans: Span[],
): string | null {
  const { page, market, claims, fragments, offers } = scene;
  if (!shown && chosen.currency) return chosen.currency;
  const agreeing = claims.filter((claim) => claim.isOfMainProduct && sameAmount(claim, chosen));
  const declared = [...agreeing, ...offers].flatMap(({ currency }) => currency ?? []);
  const witness = [
    shown,
    ...fragments.filter((fragment) => sameAmount(fragment, chosen)),
    ...fragments.filter(isStanding),
  ].find((fragment) => fragment?.clue);
  if (witness) spans.push(witness.span);
  const settled = settle(page, market, witness?.clue ?? null, declared);
  if ('span' in settled) spans.push(settled.span);
  return settled.currency;
}

function regularAmountOf({ fragments, offers }: Scene, chosen: Candidate, shown: Fragment | undefined) {
  const beside = fragments.filter(
    ({ discardedBy, position }) =>
      shown &&
      FORMER_PRICE_RULES.has(discardedBy?.name ?? '') &&
      Math.abs(position - shown.position) <= FORMER_PRICE_REACH_CHARS,
  );
  const declared = offers.flatMap(({ amount, regularAmount }) =>
    amount && regularAmount && sameAmount({ amount }, chosen) ? { amount: regularAmount } : [],
  );
  return [...beside.filter(({ isStruck }) => isStruck), ...beside, ...declared].find(
    (former) => ratio(former, chosen) > 1 && ratio(former, chosen) < MAX_REDUCTION,
  )?.amount;
}
