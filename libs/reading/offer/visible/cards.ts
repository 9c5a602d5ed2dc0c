import { memoized } from '#base/memo';
import { fold } from '#base/text';
import {
  contains,
  type Element,
  endOf,
  isOfOneKind,
  isOwnUrl,
  lastAtOrBefore,
  lengthOf,
  namePattern,
  namesOf,
  type Page,
  shownText,
  startOf,
} from '#reading/page';
import { MEMBER } from '../vocabulary/conditions.js';
import { BUY } from '../vocabulary/stock.js';
import { USED } from '../vocabulary/wear.js';

// A tile in a grid or a carousel is small; a box larger than this is a part of the page.
const MAX_CARD_CHARS = 1200;
// A tile opens with its product's picture or name, after a badge or two.
const MAX_BADGE_CHARS = 40;
const MAX_TERMS_CHARS = 20;
const MAX_CARD_ELEMENTS = 300;
const SIBLINGS_COMPARED = 3;
const BADGE = /^(?:\S+ )?(?:deals?|sale|offers?|new|clearance|best ?seller|promo\w*|angebot)$/i;
const NAME_CLASS = namePattern('title', 'name');
const NOT_A_PAGE = /\.(?:jpe?g|png|webp|gif|pdf)(?:\?|$)|^(?:tel|mailto):|add[-_]?to[-_]?(?:cart|basket)/i;
// The main product's own block links to these.
const NOT_A_PRODUCT =
  /(?<![a-z])(?:brands?|manufacturers?|marques?|marcas?|marken?|hersteller|producent|sellers?|vendors?|reviews?|shipping|delivery|versand\w*|livraison|login|wishlist|financ\w*|klarna|paypal|polic(?:y|ies)|help)(?:[/?.=#]|$)/i;

interface Shape {
  /** Where the links before its first price lead; a card names its product first. */
  link: string | null;
  hasHeading: boolean;
  hasImage: boolean;
  /** Words come before the price, and a button after it. */
  isOrderLine: boolean;
  /** An image and a text, or a heading, link to the same other page. */
  presentsAnotherPage: boolean;
}

/** One word under a picture is more often a brand than a product. */
function isProductName(text: string): boolean {
  return /\S\s\S|\p{Lo}{5}/u.test(text);
}

/** "Buy refurbished" and "Members" head offers of the main product. */
function namesTerms(heading: string): boolean {
  return heading.length <= MAX_TERMS_CHARS && [USED, MEMBER].some(({ within }) => within.test(fold(heading)));
}

export function leadsToProduct(page: Page, element: Element): boolean {
  const { href } = element.attribs;
  return (
    element.tagName === 'a' &&
    !!href &&
    !NOT_A_PAGE.test(href) &&
    !NOT_A_PRODUCT.test(href) &&
    !isOwnUrl(page, href)
  );
}

/** Returns a test for whether an element is the tile of another product, by its shape alone. */
export function cardTest(page: Page, priceStarts: number[]): (element: Element) => boolean {
  const shapeOf = memoized(measure.bind(null, page, priceStarts));
  return isCard.bind(null, page, shapeOf);
}

function measure(page: Page, priceStarts: number[], element: Element): Shape | null {
  const { visible } = page;
  const firstPrice = priceStarts[lastAtOrBefore(priceStarts, startOf(visible, element) - 1) + 1];
  if (firstPrice === undefined || firstPrice >= endOf(visible, element)) return null;
  if (lengthOf(visible, element) > MAX_CARD_CHARS || element.lastIndex - element.index > MAX_CARD_ELEMENTS)
    return null;
  const inside = page.elements.slice(element.index, element.lastIndex + 1);
  const leading = inside.filter((inner) => startOf(visible, inner) <= firstPrice);
  const images = leading.filter(({ tagName }) => tagName === 'img' || tagName === 'picture');
  const headings = leading.filter(
    (inner) => /^h[2-6]$/.test(inner.tagName) && endOf(visible, inner) <= firstPrice,
  );
  const links = inside.filter((inner) => leadsToProduct(page, inner));
  const opens = (inner: Element) =>
    startOf(visible, inner) <= Math.min(firstPrice, startOf(visible, element) + MAX_BADGE_CHARS);
  const worded = links.filter((link) => lengthOf(visible, link) > 2);
  const pictured = links.filter((link) => images.some((image) => contains(link, image)));
  const isNamed = (link: Element) =>
    headings.some((heading) => contains(heading, link) || contains(link, heading)) ||
    pictured.some(({ attribs }) => attribs.href === link.attribs.href);
  const first =
    pictured.find(opens) ??
    worded.find(
      (link) => (opens(link) && !BADGE.test(shownText(visible, link))) || NAME_CLASS.test(namesOf(link)),
    );
  return {
    link: first?.attribs.href ?? null,
    hasHeading: headings.some((heading) => images.length > 0 || !namesTerms(shownText(visible, heading))),
    hasImage: images.length > 0,
    isOrderLine:
      firstPrice > startOf(visible, element) + 2 &&
      inside.some(
        (inner) =>
          inner.tagName === 'button' &&
          startOf(visible, inner) > firstPrice &&
          BUY.within.test(fold(shownText(visible, inner))),
      ),
    presentsAnotherPage:
      worded.some((link) => isNamed(link) && isProductName(shownText(visible, link))) &&
      [...pictured, ...headings].some(opens),
  };
}

function isCard(page: Page, shapeOf: (element: Element) => Shape | null, element: Element): boolean {
  const shape = shapeOf(element);
  if (!shape) return false;
  const isLink =
    leadsToProduct(page, element) &&
    (shape.hasImage || /\p{L}{4}|\p{Lo}{2}/u.test(shownText(page.visible, element)));
  if (shape.presentsAnotherPage || isLink) return true;
  const twins = lookAlikes(page, element).flatMap((twin) => shapeOf(twin) ?? []);
  if (shape.link && twins.some(({ link }) => link && link !== shape.link)) return true;
  const titledTwins = twins.filter(({ hasHeading, hasImage }) => hasHeading && hasImage === shape.hasImage);
  if (shape.isOrderLine && twins.filter(({ isOrderLine }) => isOrderLine).length >= 2) return true;
  return shape.hasHeading && titledTwins.length >= (shape.hasImage || shape.isOrderLine ? 1 : 2);
}

/** The nearest siblings with the same tag and first class, and about as many elements. */
function lookAlikes(page: Page, element: Element): Element[] {
  const siblings = element.parent?.children ?? [];
  let [low, high] = [0, siblings.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((siblings[middle] as Element).index < element.index) low = middle + 1;
    else high = middle;
  }
  return siblings
    .slice(Math.max(0, low - SIBLINGS_COMPARED), low + SIBLINGS_COMPARED + 1)
    .filter(
      (sibling) =>
        sibling !== element &&
        isOfOneKind(sibling, element) &&
        lengthOf(page.visible, sibling) > 0 &&
        isOfSimilarSize(sibling, element),
    );
}

function isOfSimilarSize(first: Element, second: Element): boolean {
  const sizes = [first, second].map(({ index, lastIndex }) => lastIndex - index + 5);
  return Math.max(...sizes) <= 2 * Math.min(...sizes);
}
