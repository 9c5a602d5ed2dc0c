import { emptyOffer, type Offer } from '#reading/model';
import type { Phrases } from '#reading/page';
import type { DeclaredOffer } from '../markup/product.js';
import { type Candidate, sameAmount } from '../price/candidate.js';
import type { Scene } from '../scene.js';
import { type Fact, findFacts } from '../visible/facts.js';
import type { Fragment } from '../visible/fragments.js';
import { type Line, linesIn } from '../visible/lines.js';
import { type Zone, zoneOf } from '../visible/zone.js';
import { clue } from './detail.js';

/** A page whose price is decided, as the rules for the other fields see it. */
export interface View extends Scene {
  chosen: Candidate | null;
  /** Where the page shows the chosen amount. */
  shown: Fragment | undefined;
  /** The fields that have been read so far. */
  offer: Offer;
  zone: Zone;
  /** The zone's short lines, without those about other products. */
  lines: Line[];
  /** The zone's shorter lines and the notes under it, whatever they are about. None without a price. */
  notes: Line[];
  facts: Fact[];
  /** The declared offers of the variant that the URL names or the page selects. */
  picked: DeclaredOffer[];
  /** The declared offers that the price is of: those with its amount, or else the only ones. */
  priced: DeclaredOffer[];
}

const MAX_LINE_CHARS = 160;
// In characters of visible text, tuned on the corpus.
const UNDER_ZONE_CHARS = 350;
const MAX_NOTE_CHARS = 140;

export function viewOf(scene: Scene, status: Offer['status'], chosen: Candidate | null): View {
  const { page, fragments, claims, offers, regions } = scene;
  const shown = fragments.find((fragment) => fragment === chosen);
  const zone = zoneOf(scene, shown);
  const same = offers.filter(({ amount }) => amount && chosen && sameAmount({ amount }, chosen));
  const isSole = new Set(offers.flatMap(({ amount }) => (amount ? Number(amount) : []))).size <= 1;
  return {
    ...scene,
    chosen,
    shown,
    offer: emptyOffer(status),
    zone,
    lines: linesIn(page.visible, zone, MAX_LINE_CHARS).filter(({ element }) => !regions.of(element)),
    notes: chosen ? linesIn(page.visible, { start: zone.start, end: zone.end + UNDER_ZONE_CHARS }, MAX_NOTE_CHARS) : [],
    facts: findFacts(scene),
    picked: claims.flatMap(({ variant, offer }) =>
      variant === 'in-url' || variant === 'selected' ? offer : [],
    ),
    priced:
      same.length === 0 && isSole
        ? offers.filter(
            (offer) =>
              !claims.some((claim) => claim.offer === offer && offer.terms === 'used' && claim.discardedBy),
          )
        : same,
  };
}

/** The values that the page gives under one of `labels`. */
export const labelled = ({ facts, regions }: View, labels: Phrases) =>
  facts
    .filter(({ label, line }) => labels.whole.test(label) && !regions.of(line.element))
    .flatMap(({ label, value }) => clue(value, `${label} ${value}`) ?? []);

/** A property of the markup, the most particular description first. */
export function declared<Key extends keyof DeclaredOffer>(view: View, key: Key) {
  const { picked, products, priced, offers } = view;
  const described: Partial<DeclaredOffer>[] = [...picked, ...products, ...priced, ...offers];
  return described.map((one) => clue(one[key] as NonNullable<DeclaredOffer[Key]> | undefined, one.name));
}

/** A property of the offers that the price is of, if they agree on it. */
export function declaredForPrice<Key extends keyof DeclaredOffer>({ picked, priced }: View, key: Key) {
  const own = priced.filter((offer) => picked.includes(offer));
  const [first, ...rest] = (own.length > 0 ? own : priced).flatMap(
    (offer) => clue(offer[key] as NonNullable<DeclaredOffer[Key]> | undefined) ?? [],
  );
  return first && rest.every(({ value }) => value === first.value) ? first : null;
}

export const amountsOn = ({ fragments, page }: View, { position }: Line) => {
  const end = page.visible.text.indexOf('\n', position);
  return fragments.filter((one) => one.position >= position && (end < 0 || one.position < end));
};
