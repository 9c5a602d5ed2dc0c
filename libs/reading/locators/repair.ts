import { fold } from '#base/text';
import { MAX_TEMPLATES, type PageOptions } from '#reading/model';
import { likeness, plainText } from '#reading/page';
import { type Field, type Guide, type Locator, NO_RULES, type Rules, type Template } from '#reading/rules';
import { BARE } from './amounts.js';
import { type Allowances, findingOf, spellingOf } from './finding.js';
import { generateLocators } from './generate.js';
import { automaticPrice, isVisible, withoutWrong } from './learn.js';
import { type Lesson, openLesson } from './lesson.js';
import { shownPlaces } from './places.js';
import { readLesson } from './read.js';
import { bestVote, voteOf } from './vote.js';

// The fewest pages of which one can be held out while two agree.
export const MIN_LOST_PAGES = 3;
const HELD_OUT_EVERY = 3;
const PROPOSING_PAGES = 4;
// Choices: one page in five may have changed its price since, and a locator that fits a third is a rival.
const WINNING_SHARE = 0.8;
const RIVAL_SHARE = 1 / 3;
const SAME_TITLE = 0.8;
const KEPT_LOCATORS = 40;

/** A page as it is now, with what it last showed. */
export interface Witness {
  bytes: Uint8Array;
  options: PageOptions;
  price: string;
  title: string | null;
}

export type Repair =
  | { kind: 'repaired'; rules: Rules; votedOn: number; heldOn: number }
  | { kind: 'broken'; reason: string; lostShare: number }
  /** The locators read the pages after all. */
  | { kind: 'sound' };

interface Known {
  lesson: Lesson;
  value: string;
}

function showsTitle({ scene: { page, title } }: Lesson, known: string | null): boolean {
  if (!known) return false;
  const text = fold(plainText(`${page.documentTitle} ${page.visible.text}`));
  return text.includes(fold(known)) || likeness(known, title?.text ?? '') >= SAME_TITLE;
}

/** The locators that find the known values on most pages, or why there is no clear winner. */
function elect(field: Field, pages: Known[], allowed: Allowances, needsVisible: boolean) {
  const proposals = ({ lesson, value }: Known) => {
    const target = { ...allowed, field, value };
    return generateLocators(lesson, target, shownPlaces(lesson, target)).map((locator, rank) => ({
      locator,
      rank,
    }));
  };
  const usable = (locator: Locator) => !needsVisible || isVisible(locator);
  // A page whose value has changed as well can speak neither for a locator nor against it.
  const unchanged = pages
    .map((page) => ({ ...page, proposed: proposals(page) }))
    .filter(({ proposed }) => proposed.some(({ locator }) => usable(locator)));
  const heldOut = unchanged.filter((_, at) => at % HELD_OUT_EVERY === HELD_OUT_EVERY - 1);
  const voting = unchanged.filter((page) => !heldOut.includes(page));
  if (heldOut.length === 0 || new Set(voting.map(({ value }) => value)).size < 2)
    return `Too few of the pages still show their last known ${field}, or all show the same.`;

  const proposed = voting
    .slice(0, PROPOSING_PAGES)
    .flatMap((page) => page.proposed)
    .sort((a, b) => a.rank - b.rank);
  const entrants = [
    ...new Map(proposed.map(({ locator }) => [JSON.stringify(locator), locator])).values(),
  ].map((locator) => {
    const on = new Map(pages.map(({ lesson }) => [lesson, findingOf(lesson, field, locator, allowed)]));
    const hits = voting.filter(({ lesson, value }) => on.get(lesson)?.value === value);
    return { locator, on, hits, share: hits.length / voting.length };
  });
  const [winner] = entrants.filter(({ locator }) => usable(locator)).sort((a, b) => b.share - a.share);
  if (!winner || winner.share < WINNING_SHARE)
    return `No locator finds the last known ${field} on most pages.`;

  const contradicts = ({ on }: typeof winner) =>
    pages.some(
      ({ lesson }) =>
        on.get(lesson) && winner.on.get(lesson) && on.get(lesson)?.value !== winner.on.get(lesson)?.value,
    );
  const isElsewhere = ({ on, hits }: typeof winner) =>
    hits.every(({ lesson }) => on.get(lesson)?.candidate !== winner.on.get(lesson)?.candidate);
  // A list price that never moves finds the last known price more often than the selling price does.
  const hasRival = entrants.some(
    (one) =>
      isVisible(one.locator) &&
      one.hits.length > 1 &&
      one.share >= RIVAL_SHARE &&
      isElsewhere(one) &&
      contradicts(one),
  );
  if (hasRival) return `Two places on the pages show the last known ${field}, and they now differ.`;

  const locators = entrants
    .filter((one) => one.share >= WINNING_SHARE && !contradicts(one))
    .map(({ locator }) => locator);
  const contradicted =
    field === 'price'
      ? voting.filter(({ lesson, value }) => (automaticPrice(lesson) ?? value) !== value)
      : [];
  const template: Template = {
    ...allowed,
    locators: locators.slice(0, KEPT_LOCATORS),
    corroborated: field === 'price' && contradicted.length === 0,
    examples: winner.hits.map(({ lesson, value }) => ({ url: lesson.scene.page.url?.href ?? '', value })),
  };
  const held = heldOut.filter(
    ({ lesson, value }) => voteOf(lesson, field, template)?.findings[0]?.value === value,
  );
  if (held.length < WINNING_SHARE * heldOut.length)
    return 'The best locator fails on the pages that were kept out of the vote.';
  return { template, pages: [...winner.hits, ...held], votedOn: voting.length, heldOn: held.length };
}

function mended(field: Field, pages: Known[], rules: Rules) {
  const old = rules.taught[field] ?? [];
  const locators = [...old.flatMap((template) => template.locators), ...(rules.selectors[field] ?? [])];
  const overruled = [...new Set(old.flatMap(({ despite }) => despite))];
  const among = (despite: string[]) => elect(field, pages, { despite, words: [] }, locators.some(isVisible));
  const asBefore = among(overruled);
  // The new design may draw its currency sign as an icon.
  const elected =
    typeof asBefore === 'string' && field === 'price' ? among([...overruled, BARE.name]) : asBefore;
  if (typeof elected === 'string') return elected;
  // The old templates stay, for pages that were not redesigned, but for what misreads the new ones.
  const kept = elected.pages.reduce(
    (left, { lesson, value }) => withoutWrong(lesson, { field, value }, left),
    old,
  );
  const taught = { ...rules.taught, [field]: [elected.template, ...kept].slice(0, MAX_TEMPLATES) };
  return { ...elected, rules: { ...rules, taught } };
}

function repairOn(pages: (Witness & { lesson: Lesson })[], guide: Guide): Repair | string {
  const same = pages.filter(({ lesson, title }) => showsTitle(lesson, title));
  if (same.length < MIN_LOST_PAGES) return 'The pages no longer show their last known titles.';

  const prices = mended(
    'price',
    same.map(({ lesson, price }) => ({ lesson, value: spellingOf('price', price) })),
    guide.shop ?? NO_RULES,
  );
  if (typeof prices === 'string') return prices;
  const titles =
    guide.shop?.taught.title?.length &&
    mended(
      'title',
      same.map(({ lesson, title }) => ({ lesson, value: title ?? '' })),
      prices.rules,
    );
  const { rules } = titles && typeof titles !== 'string' ? titles : prices;
  return { kind: 'repaired', rules, votedOn: prices.votedOn, heldOn: prices.heldOn };
}

/** Finds a shop's price and title again, on the pages where its locators no longer do. */
export function repair(witnesses: Witness[], guide: Guide): Repair {
  const pages = witnesses.map((one) => ({ ...one, lesson: openLesson(one.bytes, one.options, guide) }));
  const lost = pages.filter(({ lesson }) => readLesson(lesson, guide).locating === 'lost');
  if (lost.length < MIN_LOST_PAGES) return { kind: 'sound' };

  // Where data has outlived the redesign, only the pages whose price has changed are lost.
  const isWorn = (lesson: Lesson) => {
    const vote = bestVote(lesson, 'price', guide.shop?.taught.price ?? []);
    return vote && vote.share < 1 / 2;
  };
  const worn = pages.filter((page) => lost.includes(page) || isWorn(page.lesson));
  const result = repairOn(lost, guide);
  const retried = typeof result === 'string' && worn.length > lost.length ? repairOn(worn, guide) : result;
  return typeof retried === 'string'
    ? { kind: 'broken', reason: retried, lostShare: lost.length / witnesses.length }
    : retried;
}
