import { type Element, lengthOf, namesOf, type Page } from '#reading/page';
import { productLinkOf, resolverOf, withoutHash } from './links.js';
import { partsOf } from './parts.js';
import { insideOf, type Stretch } from './stretch.js';
import { isHeading, NOT_TITLE_NAME, TITLE_NAME, titleOf } from './title.js';

const NOT_A_PICTURE =
  /logo|icon|badge|sprite|placeholder|spacer|blank|loading|rating|(?<![a-z])stars?(?![a-z])|\.svg/i;
const PICTURE_ATTRIBUTES = [
  'data-src',
  'data-original',
  'data-lazy-src',
  'data-lazy-img',
  'src',
  'data-srcset',
  'srcset',
];
const LINK_WEIGHTS = { plain: 1, side: 0.2, pictured: 1, titled: 2, worded: 2 };
const FULLY_WORDED_CHARS = 60;
const MAX_VOTING_LINKS = 40;

const wrappersOf = (element: Element) => [element.parent, element.parent?.parent].filter((one) => !!one);

function weightOf(page: Page, link: Element): number {
  const own = page.elements.slice(link.index, Math.min(link.lastIndex + 1, link.index + MAX_VOTING_LINKS));
  const wrappers = wrappersOf(link);
  const isTitled =
    [...own, ...wrappers].some(isHeading) || TITLE_NAME.test([...wrappers, link].map(namesOf).join(''));
  return (
    (NOT_TITLE_NAME.test(namesOf(link)) ? LINK_WEIGHTS.side : LINK_WEIGHTS.plain) +
    LINK_WEIGHTS.pictured * Number(own.some(({ tagName }) => tagName === 'img')) +
    LINK_WEIGHTS.titled * Number(isTitled) +
    LINK_WEIGHTS.worded * Math.min(lengthOf(page.visible, link) / FULLY_WORDED_CHARS, 1)
  );
}

export function createRecordReader(page: Page) {
  const linkOf = productLinkOf(page);
  const resolve = resolverOf(page);
  const linksIn = (stretch: Stretch) =>
    [...insideOf(page, stretch), ...wrappersOf(stretch[0])].filter(linkOf).slice(0, MAX_VOTING_LINKS);

  /** The page that the picture, the heading and most links lead to. */
  function mainLink(stretch: Stretch): URL | null {
    const links = linksIn(stretch);
    const votes = new Map<string | null, { url: URL | null; weight: number }>();
    for (const link of links) {
      const url = linkOf(link);
      const known = votes.get(withoutHash(url));
      votes.set(withoutHash(url), {
        url: known?.url ?? url,
        weight: weightOf(page, link) + (known?.weight ?? 0),
      });
    }
    return [...votes.values()].sort((first, second) => second.weight - first.weight)[0]?.url ?? null;
  }

  function imageOf(inside: Element[]): string | null {
    for (const { attribs } of inside.filter(({ tagName }) => tagName === 'img' || tagName === 'source')) {
      const url = PICTURE_ATTRIBUTES.map((name) =>
        resolve(attribs[name]?.trim().split(/\s/)[0] || null),
      ).find((one) => one && !NOT_A_PICTURE.test(one.pathname.split('/').at(-1) ?? ''));
      if (url) return url.href;
    }
    return null;
  }

  return {
    linkOf: mainLink,
    hasLink: (element: Element) => linksIn([element]).length > 0,
    hasPicture: (stretch: Stretch) =>
      insideOf(page, stretch).some(({ tagName }) => tagName === 'img' || tagName === 'picture'),
    read(stretch: Stretch) {
      const inside = insideOf(page, stretch);
      const url = mainLink(stretch);
      const links = inside.filter((one) => url && withoutHash(linkOf(one)) === withoutHash(url));
      return {
        title: titleOf(page, inside, links, url),
        url: url?.href ?? null,
        image: imageOf(inside),
        parts: partsOf(page, stretch),
      };
    },
  };
}

export type RecordReader = ReturnType<typeof createRecordReader>;
