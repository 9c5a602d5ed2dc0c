import { namePattern, namesOf, type Page } from '#reading/page';
import { followingNumber, isOff, type Link, labelsOf, onwardLinks } from './pager.js';
import { formsOf } from './search/form.js';
import { requestOf, type SearchRequest, untouched } from './search/request.js';
import { MORE, NEXT } from './vocabulary.js';

const NEXT_NAME = namePattern('next', 'load-more', 'show-more', 'suivant', 'weiter');
const ARROW_NAME = namePattern('(?:chevron|arrow|angle|caret)-(?:right|forward)');
const OTHER_WAY = /prev|last|double/;
const PAGING_FIELD = /page|offset|start|cursor|after|skip|seite|^p$/i;

const saysNext = (labels: string[]) =>
  labels.some((label) => NEXT.whole.test(label.replace(/[>›→❯»⟩]/g, '').trim()));
const saysMore = (labels: string[]) => labels.some((label) => MORE.starting.test(label));
const isRel = ({ element }: Link) => /(?:^|\s)next(?:\s|$)/i.test(element.attribs.rel ?? '');
/** "Next 10" may skip ten pages. */
const skips = ({ step }: Link) => step !== null && step > 1;

function isNamedNext({ element, labels }: Link): boolean {
  const names = [element, element.parent, element.children[0]]
    .map((one) => (one ? namesOf(one) : ''))
    .join('');
  if (OTHER_WAY.test(names) || labels.some((label) => OTHER_WAY.test(label))) return false;
  return NEXT_NAME.test(names) || ARROW_NAME.test(names) || labels.some((label) => /^[>›→❯⟩▶►]$/.test(label));
}

/** The signs of the next page's link, the surest first. */
function signsOfNext(page: Page, links: Link[]): ((link: Link) => boolean)[] {
  const following = followingNumber(page, links);
  return [
    (link) => isRel(link) && link.element.tagName === 'a' && link.isPaged,
    (link) => link.isPaged && saysNext(link.labels) && !skips(link),
    isRel,
    (link) => link.isPaged && isNamedNext(link) && !skips(link),
    (link) => link === following,
    (link) => link.isPaged && (saysNext(link.labels) || isNamedNext(link)),
    // A double arrow often means the last page.
    ({ isPaged, labels, element }) =>
      isPaged && labels.some((label) => /^(?:»|>>)$/.test(label)) && !OTHER_WAY.test(namesOf(element)),
    ({ labels, isMarked, staysInList }) => saysMore(labels) && isMarked && staysInList,
    ({ labels, url }) => saysNext(labels) && url.pathname === page.url?.pathname,
    ({ step, labels }) => step === 1 && labels.some((label) => /^\W*\d+\W*$/.test(label)),
  ];
}

function nextByButton(page: Page): SearchRequest | null {
  for (const { form, buttons, isForbidden } of formsOf(page)) {
    // "Show more" also unfolds a filter.
    const isPaged = form.fields.some(({ name }) => PAGING_FIELD.test(name));
    const button = buttons.find((one) => {
      const labels = labelsOf(page, one);
      return !isOff(one) && (saysNext(labels) || (isPaged && saysMore(labels)));
    });
    if (!button || isForbidden(button)) continue;
    const { name, value = '' } = button.attribs;
    const pairs = untouched(form.fields.filter(({ kind }) => kind !== 'submit'));
    return requestOf(form, name ? [...pairs, [name, value]] : pairs);
  }
  return null;
}

/** The request for the list's next page. */
export function nextOf(page: Page): SearchRequest | null {
  const links = onwardLinks(page);
  for (const sign of signsOfNext(page, links)) {
    const link = links.find(sign);
    if (link) return { url: link.url.href, body: null };
  }
  return nextByButton(page);
}
