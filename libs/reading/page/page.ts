import { type Looks, markAppearance, stylesheetOf } from './appearance.js';
import { Element } from './element.js';
import { type Layout, layOut } from './layout.js';
import { Source } from './source.js';
import type { Stylesheet } from './stylesheet.js';
import { emptyTree, parseTree, type Tree, tagged } from './tree.js';

const MAX_STYLESHEETS = 6;

export interface Page extends Tree {
  charset: string;
  url: URL | null;
  /** The addresses that the page gives as its own: canonical link and `og:url`. */
  ownUrls: URL[];
  language: string | null;
  /** The first content of each `<meta>`, under its lower-case property or name. */
  meta: { get(key: string): string | undefined };
  sheet: Stylesheet;
  visible: Layout;
}

export function parseUrl(written: string | null | undefined, base?: URL | null): URL | null {
  return written ? URL.parse(written, base?.href) : null;
}

/** A JSON response is a page that consists of one script. */
function treeOfJson(text: string, source: Source): Tree {
  const element = new Element('script', { type: 'application/ld+json' });
  element.source.end = text.length;
  source.addScript({ element, text }, null);
  return emptyTree(element, source);
}

/** Contents are read on demand, so that those which nothing asks for stay open in a pattern. */
function metaOf(tree: Tree): Page['meta'] {
  const tags = new Map<string, Element[]>();
  for (const element of tagged(tree, 'meta')) {
    const { attribs } = element;
    const key = (attribs.property ?? attribs.name ?? attribs['http-equiv'] ?? '').toLowerCase();
    if (!tags.get(key)?.push(element)) tags.set(key, [element]);
  }
  const contentOf = (element: Element | undefined) => element?.attribs.content?.trim();
  return { get: (key) => contentOf(tags.get(key)?.find(contentOf)) };
}

export function loadPage(
  html: string,
  url: URL | null,
  {
    charset = 'utf-8',
    revealsTiles = false,
    looks = [] as Looks[],
    linked = [] as string[],
    fetchedAt = new Date(),
    hasSlots = true,
  } = {},
): Page {
  const source = new Source(html, fetchedAt, hasSlots);
  const tree = (/^\s*(?:\{\s*"|\[\s*\{)/.test(html) ? treeOfJson : parseTree)(html, source);
  const sheet = stylesheetOf(tree, looks, linked);
  markAppearance(tree, sheet, looks, revealsTiles);
  const meta = metaOf(tree);
  let language: string | undefined;
  let canonical: string | undefined;
  for (const { tagName, attribs } of tagged(tree, 'html', 'link')) {
    if (tagName === 'html') language ||= attribs.lang ?? attribs['xml:lang'];
    else if (attribs.rel === 'canonical') canonical ??= attribs.href;
  }
  const ownUrls = [canonical, meta.get('og:url')].flatMap((written) => parseUrl(written, url) ?? []);
  return {
    ...tree,
    charset,
    sheet,
    url: url ?? ownUrls[0] ?? null,
    ownUrls,
    language: language?.trim() || meta.get('content-language') || meta.get('og:locale') || null,
    meta,
    visible: layOut(tree.runs, (run) => !run.element.hidden),
  };
}

/** The addresses of the style sheets that a screen would load, but for those of fonts. */
export function stylesheetUrlsOf(page: Page): string[] {
  const urls = tagged(page, 'link')
    .filter(
      ({ attribs }) => /^\s*stylesheet\s*$/i.test(attribs.rel ?? '') && attribs.media !== 'print',
    )
    .flatMap(({ attribs }) => parseUrl(attribs.href, page.url)?.href ?? [])
    .filter((href) => /^https?:/.test(href) && !/\bfonts?\b|fontawesome/i.test(href));
  return [...new Set(urls)].slice(0, MAX_STYLESHEETS);
}

function pathOf(url: URL): string {
  return url.pathname.replace(/\/+$/, '').toLowerCase();
}

// In shops without readable paths, these parameters tell one product from another.
const PRODUCT_PARAMETER =
  /^(?:p|pid|id|(?:products?|item|goods|article|prod)_?(?:id|no|code)?|idx|branduid)$/i;

/** Whether a link leads to this page, or to a variant or part of it. */
export function isOwnUrl(page: Page, written: string): boolean {
  if (/^\s*(?:$|#|javascript:)/i.test(written)) return true;
  const target = parseUrl(written, page.url);
  if (!target || !page.url) return written.startsWith('?');
  return [page.url, ...page.ownUrls].some(
    (own) =>
      pathOf(own) === pathOf(target) &&
      [...own.searchParams].every(
        ([key, value]) => !PRODUCT_PARAMETER.test(key) || target.searchParams.get(key) === value,
      ),
  );
}

/** What a page calls its shop: in its markup, or at the end of its title. */
export function siteNameOf({ meta, documentTitle }: Page): string | null {
  return meta.get('og:site_name') ?? /\s[|–—-]\s([^|–—]{2,40})$/.exec(documentTitle.slice(-100))?.[1] ?? null;
}
