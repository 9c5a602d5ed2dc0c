import type { Field, Template } from '#reading/rules';
import { type Finding, findingOf } from './finding.js';
import type { Lesson } from './lesson.js';

// A choice: enough that a redesign leaves some standing, and odd, against ties.
export const VOTERS = 9;
// Among more than these, one selector that alone finds something may have hit anything, as after a redesign.
const FEW_VOTERS = 2;

export interface Vote {
  /** The findings that agree on the winner, the visible ones first. */
  findings: Finding[];
  /** Their share of the template's voters. */
  share: number;
  template: Template;
}

/** Locators that reach one place tend to be right or wrong together, so each further one adds less. */
function weightOf(findings: Finding[]): number {
  const places = findings.map(({ candidate, spot }) => (candidate ?? spot).span.start);
  return [...new Set(places)].reduce(
    (sum, place) => sum + Math.sqrt(places.filter((other) => other === place).length),
    0,
  );
}

export function voteOf(lesson: Lesson, field: Field, template: Template): Vote | null {
  const voters = template.locators.slice(0, VOTERS);
  const all = voters.flatMap((locator) => findingOf(lesson, field, locator, template) ?? []);
  const shown = all.filter(({ spot }) => spot.position !== null);
  const data = all.filter(({ spot }) => spot.position === null);
  // Where the data and the visible page disagree, the visible page wins. Data decides among what is shown.
  const parties = [...new Set((shown.length > 0 ? shown : data).map(({ value }) => value))].map((value) =>
    [...shown, ...data].filter((one) => one.value === value),
  );
  const total = parties.reduce((sum, party) => sum + weightOf(party), 0);
  const findings = parties.find((party) => 2 * weightOf(party) > total);
  const isAlone = findings?.length === 1 && shown.length > 0 && voters.length > FEW_VOTERS;
  // If the data backs only what a minority sees, a class may have passed to another amount.
  const backed = parties.filter((party) => party.some((one) => data.includes(one)));
  const isContradicted = backed.length > 0 && !backed.some((party) => party === findings);
  return findings && !isAlone && !isContradicted
    ? { findings, share: findings.length / voters.length, template }
    : null;
}

/** The vote of the template that overrules least, then fits best. Null if none fits, or two tie and differ. */
export function bestVote(lesson: Lesson, field: Field, templates: Template[]): Vote | null {
  const order = (first: Vote, second: Vote) =>
    first.template.despite.length - second.template.despite.length || second.share - first.share;
  const [best, next] = templates.flatMap((template) => voteOf(lesson, field, template) ?? []).sort(order);
  if (!best) return null;
  return next && order(best, next) === 0 && next.findings[0]?.value !== best.findings[0]?.value ? null : best;
}

/** Whether the findings are more than what loose locators come upon when the price itself is missing. */
export function isFirm({ scene }: Lesson, findings: Finding[], { locators }: Template): boolean {
  const isData = ({ spot }: Finding) => spot.position === null;
  const isOnAmount = ({ spot }: Finding) => scene.fragments.some(({ element }) => element === spot.element);
  return (
    findings.length === Math.min(VOTERS, locators.length) ||
    findings.some((one) => isData(one) || isOnAmount(one))
  );
}
