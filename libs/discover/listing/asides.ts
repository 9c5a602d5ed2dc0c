import {
  ADVERT,
  contains,
  type Element,
  fold,
  lengthOf,
  namePattern,
  namesOf,
  RELATED,
  runAt,
  type Scene,
  shownText,
  startOf,
} from '#extract';

const ASIDE_NAME = namePattern(
  'carousel|caroussel|slider|slideshow|swiper|slick|splide|flickity|owl|glide|scroller',
  'related|recommend(?:ed|ations?)|up-sells?|cross-sells?|recently|also-(?:bought|like|viewed)|suggest(?:ed|ions?)|predictive|autocomplete',
  'advert(?:s|isement|ising)?|adsbygoogle|ads|sponsored(?:-products?)?|banner',
  '(?:mini|header|side|drawer|block|widget-shopping)-(?:cart|basket|bag)|(?:cart|basket|bag)-(?:drawer|preview|dropdown|flyout|items)',
  'mega-?menu|(?:sub|main|dropdown|nav)-menu|(?:site|page|global|main)-(?:footer|header)',
);
// A layout's wrapper may be named for the sidebar or the filters beside the list, so these count on small boxes only.
const SIDE_NAME = namePattern(
  'side-bar|widget|facets?|filters?|refinements?|menu|featured|best-sellers?|trending',
);
const TAXONOMY = /(?:product-(?:cat|tag|brand)|category|tag)-\S+/g;
const MAX_SIDE_SHARE = 0.3;
const MAX_HEADING_CHARS = 60;

/** Returns a test for whether a box is a menu, a carousel, an advert or a recommendation. */
export function asideTest({ page }: Scene): (element: Element) => boolean {
  const { visible, elements } = page;
  const heading = elements.find((one) => one.tagName === 'h1' && lengthOf(visible, one) > 0);
  const main = elements.find(({ tagName }) => tagName === 'main');
  const subject = heading ? fold(shownText(visible, heading)) : '';

  function hasAsideHeading(element: Element): boolean {
    const opening = runAt(visible, startOf(visible, element)).element;
    const caption =
      [opening, opening.parent].find((one) => one && /^(?:h[2-6]|legend|caption)$/.test(one.tagName)) ??
      opening;
    if (!contains(element, caption) || caption === element || lengthOf(visible, caption) > MAX_HEADING_CHARS)
      return false;
    const isHeading =
      /^(?:h[2-6]|legend|caption)$/.test(caption.tagName) || /title|head/.test(namesOf(caption));
    const isLink = [opening, opening.parent, opening.parent?.parent].some((one) => one?.tagName === 'a');
    const words = fold(shownText(visible, caption));
    // A category may itself be called "Accessories" or "New arrivals".
    const isSubject = subject.includes(words) || fold(page.documentTitle).includes(words);
    return !isLink && ((isHeading && RELATED.within.test(words) && !isSubject) || ADVERT.whole.test(words));
  }

  return (element) => {
    const { tagName, attribs } = element;
    if (/^(?:html|body|main)$/.test(tagName) || [heading, main].some((one) => one && contains(element, one)))
      return false;
    if (
      /^(?:nav|footer|select|dialog)$/.test(tagName) ||
      /carousel/i.test(attribs['aria-roledescription'] ?? '')
    )
      return true;
    const isSmall = lengthOf(visible, element) < MAX_SIDE_SHARE * visible.text.length;
    const names = namesOf(element).replace(TAXONOMY, '');
    const isSide = tagName === 'aside' || tagName === 'header' || (tagName !== 'li' && SIDE_NAME.test(names));
    return ASIDE_NAME.test(names) || (isSmall && isSide) || hasAsideHeading(element);
  };
}
