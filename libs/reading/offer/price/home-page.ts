import { fold } from '#base/text';
import { namePattern, namesOf, tagged } from '#reading/page';
import type { Scene } from '../scene.js';
import { leadsToProduct } from '../visible/cards.js';
import type { Fragment } from '../visible/fragments.js';
import { isStanding } from './candidate.js';

const HOME_PATH = /^(?:\/[a-z]{2}(?:[-_][a-z]{2})?){0,2}(?:\/(?:index|home|default)(?:\.\w+)?)?\/?$/i;
const HOME_NAME = namePattern(
  'home(?:page)?(?= )',
  'template-index',
  'cms-index-index',
  'page-index',
  'front-page',
  'is-act-home',
);
const MIN_SLUG_WORD_CHARS = 4;

export function isHome(url: URL | null): boolean {
  return (
    !!url && HOME_PATH.test(url.pathname) && !/[?&](?:\w*id|p|product|route|page|sku|item)=/i.test(url.search)
  );
}

/**
 * Whether a shop has served its home page under a product's address. Some give every page the home page's
 * canonical address, so nothing on it may speak of the product either.
 */
export function servesHome({ page, title, button, claims, fragments }: Scene): boolean {
  const { url, ownUrls, meta } = page;
  const [body] = tagged(page, 'body');
  const saysHome = ownUrls.length > 0 ? ownUrls.every(isHome) : !!body && HOME_NAME.test(namesOf(body));
  if (!url || isHome(url) || !saysHome || /product/i.test(meta.get('og:type') ?? '')) return false;
  const slug = fold(url.pathname.split('/').filter(Boolean).slice(-2).join(' '))
    .split(/[^\p{L}\d]+/u)
    .filter(
      (word) =>
        word.length >= MIN_SLUG_WORD_CHARS && !/^(?:html?|products?|produ[ck]t\w*|shop|item)$/.test(word),
    );
  const heading = fold(`${title?.text ?? ''} ${page.documentTitle}`);
  if (2 * slug.filter((word) => heading.includes(word)).length > slug.length) return false;
  if (claims.some(isStanding)) return false;
  // What a home page sells is linked to a page of its own.
  const isTeaser = ({ element, region }: Fragment) =>
    region === 'other-products' ||
    !!element.parent?.children.some((near) => near.index < element.index && leadsToProduct(page, near));
  const own = fragments.filter((one) => isStanding(one) && !isTeaser(one));
  if (button && own.length > 0) return false;
  // Where the path has no words, the heading cannot be held against it.
  return (
    fragments.some(isTeaser) ||
    (!button && (slug.length > 1 ? !!title : fragments.length > 0 && own.length === 0))
  );
}
