import { fold } from '#base/text';
import { ADVERT, RELATED, type Scene } from '#reading/offer';
import {
  contains,
  type Element,
  lengthOf,
  namePattern,
  namesOf,
  runAt,
  shownText,
  startOf,
} from '#reading/page';
import { productLinkOf, productOf } from './links.js';
import { insideOf } from './stretch.js';

const CAROUSEL_NAME = namePattern(
  'carousel|caroussel|slider|slideshow|swiper|slick|splide|flickity|owl|glide',
);
const ASIDE_NAME = namePattern(
  'related|recommend(?:ed|ations?)|up-sells?|cross-sells?|recently|also-(?:bought|like|viewed)|suggest(?:ed|ions?)|predictive|autocomplete',
  'advert(?:s|isement|ising)?|adsbygoogle|ads|sponsored(?:-products?)?',
  '(?:mini|header|side|drawer|block|widget-shopping)-(?:cart|basket|bag)|(?:cart|basket|bag)-(?:drawer|preview|dropdown|flyout|items)',
  'mega-?menu|(?:sub|main|dropdown|nav)-menu|(?:site|page|global|main)-(?:footer|header)',
);
// A layout's wrapper may be named for the sidebar or the filters beside the list, so these count on small boxes only.
const SIDE_NAME = namePattern('side-bar|facets?|filters?|refinements?|menu|featured|best-sellers?|trending');
// Some themes call the list's own wrapper so.
const DOUBTFUL_NAME = namePattern('banner|scroller');
const WIDGET_NAME = namePattern('widget');
const BADGE_NAME = namePattern('badges?|label|flag|tag|sticker|ribbon');
const TAXONOMY = /(?:product-(?:cat|tag|brand)|category|tag)-\S+/g;
const HEADING_TAG = /^(?:h[2-6]|legend|caption)$/;
// Tuned on the corpus's listings.
const MAX_SIDE_SHARE = 0.3;
const MAX_HEADING_CHARS = 60;
const MAX_TILE_ELEMENTS = 200;

/** Returns a test for whether a box stands under a heading such as "You may also like". */
function asideHeadingTest({ page }: Scene, subject: string, isPriced: (element: Element) => boolean) {
  const { visible } = page;

  function opensAside(box: Element): boolean {
    if (lengthOf(visible, box) === 0) return false;
    const opening = runAt(visible, startOf(visible, box)).element;
    const near = [opening, opening.parent, opening.parent?.parent];
    const caption = near.slice(0, 2).find((one) => one && HEADING_TAG.test(one.tagName)) ?? opening;
    if (!contains(box, caption) || lengthOf(visible, caption) > MAX_HEADING_CHARS) return false;
    if (near.some((one) => one?.tagName === 'a')) return false;
    const words = fold(shownText(visible, caption));
    const names = namesOf(caption);
    const isHeading =
      (HEADING_TAG.test(caption.tagName) || /title|head/.test(names)) && !BADGE_NAME.test(names);
    // A category may itself be called "Accessories" or "New arrivals".
    return ADVERT.whole.test(words) || (isHeading && RELATED.within.test(words) && !subject.includes(words));
  }

  return (element: Element) => {
    const first = element.children.find((child) => lengthOf(visible, child) > 0);
    const before = element.prev as Element | null;
    // A heading inside a priced child is that child's alone.
    return (
      (!!first && !isPriced(first) && opensAside(first)) ||
      (!!before &&
        lengthOf(visible, before) <= MAX_HEADING_CHARS &&
        !isPriced(before) &&
        opensAside(before) &&
        !ADVERT.whole.test(fold(shownText(visible, before))))
    );
  };
}

/** Returns tests for whether a box is a menu, a carousel, an advert or a recommendation: surely, or perhaps. */
export function asideTests(scene: Scene, isPriced: (element: Element) => boolean) {
  const { page } = scene;
  const { visible, elements } = page;
  const heading = elements.find((one) => one.tagName === 'h1' && lengthOf(visible, one) > 0);
  const main = elements.find(({ tagName }) => tagName === 'main');
  const subject = fold(`${heading ? shownText(visible, heading) : ''}\n${page.documentTitle}`);
  const hasAsideHeading = asideHeadingTest(scene, subject, isPriced);
  const linkOf = productLinkOf(page);

  const isFrame = (element: Element) =>
    /^(?:html|body|main)$/.test(element.tagName) ||
    [heading, main].some((one) => one && contains(element, one));
  const isSmall = (element: Element) => lengthOf(visible, element) < MAX_SIDE_SHARE * visible.text.length;
  const ownNames = (element: Element) => namesOf(element).replace(TAXONOMY, '');
  /** A tile may be named for the slider of its pictures, or for being featured. */
  const isTile = (element: Element) =>
    element.lastIndex - element.index <= MAX_TILE_ELEMENTS &&
    !!(element.prev ?? element.next) &&
    /product|card|tile|item/.test(namesOf(element)) &&
    new Set(insideOf(page, [element]).flatMap((one) => productOf(linkOf(one)) ?? [])).size === 1;

  function isAside(element: Element): boolean {
    if (isFrame(element)) return false;
    const { tagName, attribs } = element;
    const names = ownNames(element);
    const isCarousel = CAROUSEL_NAME.test(names) || /carousel/i.test(attribs['aria-roledescription'] ?? '');
    const isSide = tagName === 'aside' || tagName === 'header' || (tagName !== 'li' && SIDE_NAME.test(names));
    return (
      /^(?:nav|footer|select|dialog)$/.test(tagName) ||
      ASIDE_NAME.test(names) ||
      ((isCarousel || (isSide && isSmall(element))) && !isTile(element)) ||
      hasAsideHeading(element)
    );
  }

  const isDoubtful = (element: Element) =>
    !isFrame(element) &&
    (DOUBTFUL_NAME.test(ownNames(element)) || (WIDGET_NAME.test(ownNames(element)) && isSmall(element)));

  return { isAside, isDoubtful };
}
