import { fold } from '#base/text';
import { decide, marketplaceItemId, type Scene } from '#reading/offer';
import { type Element, likeness, lineage, namesOf, plainText, runAt } from '#reading/page';
import type { Shown } from './shown.js';
import { NO_RESULTS, OTHER_SPELLING } from './vocabulary.js';

// Tuned on the corpus's listings.
const MAX_NOTICE_CHARS = 200;
const MAX_NOTICE_WRAPPERS = 6;
const MAX_WIDGET_RUNS = 40;
const MIN_TITLE_LIKENESS = 0.8;
const QUOTATION = /["“„«「].*["”“»」]|(?<=\s)'.*'/;
const ZERO_COUNT =
  /(?:results|treffer|ergebnisse|resultats|resultados|検索結果|搜索结果)[\s:(]{1,3}0(?![\d.,]|\s*(?:[-–]|to ))/;
const NOT_ABOUT_THE_LIST =
  /cart|basket|bag|wish|compar|filter|facet|predictive|suggest|autocomplete|drop-?down|modal|drawer|store|header/;

function isNotice(words: string): boolean {
  const found = NO_RESULTS.within.exec(words);
  // "10 results" ends in "0 results".
  const saysNone = found ? !/[\d.,]$/.test(words.slice(0, found.index)) : ZERO_COUNT.test(words);
  return saysNone && !NOT_ABOUT_THE_LIST.test(words);
}

const isOtherWidget = (box: Element) =>
  /^(?:nav|header|aside|option)$/.test(box.tagName) ||
  (box.endRun - box.firstRun < MAX_WIDGET_RUNS &&
    NOT_ABOUT_THE_LIST.test(namesOf(box).replace(/search-\S*header|results?-header/g, '')));

/** Whether the page says, ahead of any products, that nothing was found. What follows is then a suggestion. */
export function saysNothingFound({ page: { visible } }: Scene, { start }: Shown): boolean {
  const lines = [...visible.text.slice(0, start).matchAll(/[^\n]+/g)]
    .filter(([line]) => line.length <= MAX_NOTICE_CHARS)
    .map(({ 0: line, index }) => ({ words: fold(plainText(line)), index }));
  const last = lines.findLastIndex(
    ({ words, index }) =>
      isNotice(words.replace(QUOTATION, '')) &&
      !lineage(runAt(visible, index).element).slice(0, MAX_NOTICE_WRAPPERS).some(isOtherWidget),
  );
  return last >= 0 && !lines.slice(last, last + 2).some(({ words }) => OTHER_SPELLING.within.test(words));
}

/** Whether the page is about one product, so that any list on it is an aside. */
export function isProductPage(scene: Scene, { start, end }: Shown): boolean {
  const { page, title, button, declared } = scene;
  if (marketplaceItemId(page)) return true;
  const isAmongRecords = (position: number) => position >= start && position <= end;
  if (!title || (isAmongRecords(title.start) && title.element.tagName !== 'h1')) return false;

  const { chosen, rule } = decide(scene, null);
  if (!chosen) return false;
  const isDeclared = declared.some(
    ({ isListed, name, offers }) =>
      !isListed &&
      name &&
      likeness(name, title.text) >= MIN_TITLE_LIKENESS &&
      offers.some(({ amount, highAmount }) => amount && !highAmount),
  );
  const hasOwnButton = !!button && !isAmongRecords(button.position);
  const hasOwnPrice =
    rule.finds === 'agreement' && 'position' in chosen && !isAmongRecords(Number(chosen.position));
  // Boxes that take in the page's one headline are its sections, not records.
  const areSections =
    isAmongRecords(title.start) && page.elements.filter(({ tagName }) => tagName === 'h1').length === 1;
  return isDeclared || hasOwnButton || hasOwnPrice || areSections;
}
