import { createHash } from 'node:crypto';
import { type Footing, type PageDoubt, settlementOf } from '#reading/model';
import { lineage } from '#reading/page';
import { type Candidate, sameAmount } from '../price/candidate.js';
import type { Outcome } from '../price/decide.js';
import { NEARBY_CHARS } from '../price/rules/rivals.js';
import type { Scene } from '../scene.js';
import type { Fragment } from '../visible/fragments.js';
import { type Case, caseOf } from './case.js';
import { SIGNALS } from './signals.js';

// They stand side by side for a person to pick from.
const MAX_AMOUNTS = 4;
const MAX_QUOTED_CHARS = 120;
const PLACE_LEVELS = 3;
const FORM_CHARS = 12;

/** Without digits, which tell one product or day from another. */
const plain = (text: string | undefined) => text?.replace(/[\d.,]+/g, '').trim();

function placeOf({ element, before, isStruck }: Fragment) {
  const boxes = lineage(element).slice(0, PLACE_LEVELS);
  // The class of an outer box often names the product's category or state.
  return [
    boxes.map(({ tagName, attribs }, level) => [tagName, level < 2 && plain(attribs.class)]),
    plain(before),
    isStruck,
  ];
}

function neighboursOf({ shown, assumedAway, rivals }: Case): Fragment[] {
  const isNear = ({ position }: Fragment) =>
    !shown || Math.abs(position - shown.fragment.position) <= NEARBY_CHARS;
  return [...assumedAway, ...rivals.map(({ fragment }) => fragment).filter(isNear)];
}

function formOf(found: Case): string {
  const { chosen, shown } = found;
  const [rival] = neighboursOf(found);
  const order = rival &&
    shown && [rival.position < shown.fragment.position, Number(rival.amount) < Number(chosen.amount)];
  const form = [shown ? placeOf(shown.fragment) : chosen.source, rival && placeOf(rival), order];
  return createHash('sha256').update(JSON.stringify(form)).digest('base64url').slice(0, FORM_CHARS);
}

/** How a price stands on its page, and why it may be a guess. What a user's rule points at is none. */
export function weigh(
  scene: Scene,
  outcome: Outcome,
  chosen: Candidate,
): { doubts: PageDoubt[]; footing: Footing } {
  const found = caseOf(scene, outcome, chosen);
  const form = formOf(found);
  const raised = (outcome.ranked ? (Object.keys(SIGNALS) as PageDoubt[]) : []).flatMap((name) => {
    const others = scene.tuning.settled?.includes(settlementOf(name, form)) ? null : SIGNALS[name](found);
    return others ? { name, others } : [];
  });
  const amounts: Candidate[] = [];
  for (const one of [chosen, ...raised.flatMap(({ others }) => others), ...neighboursOf(found)])
    if (amounts.length < MAX_AMOUNTS && !amounts.some((known) => sameAmount(known, one))) amounts.push(one);
  return {
    doubts: raised.map(({ name }) => name),
    footing: {
      form,
      isDeclared: found.agreeing.length > 0,
      amounts: amounts.map(({ amount, currency, source, text }) => ({
        amount,
        currency,
        source,
        text: text.slice(0, MAX_QUOTED_CHARS),
      })),
    },
  };
}
