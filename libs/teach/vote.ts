import { type Finding, findingOf } from './finding.js';
import type { Lesson } from './lesson.js';
import type { Field, Template } from './rules.js';

export const VOTERS = 9;
// One locator alone may hit anything after a redesign.
const QUORUM = 2;

export interface Vote {
  /** The findings that agree on the winner, the visible ones first. */
  findings: Finding[];
  /** Their share of the template's voters. */
  share: number;
  template: Template;
}

function majorityOf(findings: Finding[]): string | undefined {
  const votesFor = (value: string) => findings.filter((one) => one.value === value).length;
  return findings.find(({ value }) => 2 * votesFor(value) > findings.length)?.value;
}

export function voteOf(lesson: Lesson, field: Field, template: Template): Vote | null {
  const voters = template.locators.slice(0, VOTERS);
  const all = voters.flatMap((locator) => findingOf(lesson, field, locator, template) ?? []);
  const shown = all.filter(({ spot }) => spot.position !== null);
  const data = all.filter(({ spot }) => spot.position === null);
  // Where the data and the visible page disagree, the visible page wins. Data only breaks a tie.
  const winner = majorityOf(shown) ?? majorityOf(all);
  const findings = [...shown, ...data].filter(({ value }) => value === winner);
  if (findings.length < Math.min(QUORUM, Math.ceil(voters.length / 2)) || findings.length === 0) return null;
  return { findings, share: findings.length / voters.length, template };
}

/** The vote of the template that fits the page best. Null if none fits, or two fit as well and differ. */
export function bestVote(lesson: Lesson, field: Field, templates: Template[]): Vote | null {
  const [best, next] = templates
    .flatMap((template) => voteOf(lesson, field, template) ?? [])
    .sort((first, second) => second.share - first.share);
  const isTied = next && next.share === best?.share && next.findings[0]?.value !== best.findings[0]?.value;
  return best && !isTied ? best : null;
}
