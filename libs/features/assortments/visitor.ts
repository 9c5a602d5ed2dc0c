import { SheetError } from '#base/tables';
import { shopOf } from '#base/urls';
import type { SheetReader } from '#features/catalogue';
import { recipeOf } from '#features/shops';
import { type Market, marketFor } from '#features/watches';
import type { Pace, PageFetcher } from '#reading/fetch';
import type { PageReader } from '#reading/lookup';
import type { Assortment, Harvest, Source, Step } from './assortment.js';
import { pageOf } from './sources/listed.js';
import { readMerchant } from './sources/merchant.js';
import { readShopify, shopifyAt } from './sources/shopify.js';
import { itemsOfPage, ofProducts, readSitemap, sitemapsIn } from './sources/sitemap.js';
import { readWoocommerce, woocommerceAt } from './sources/woocommerce.js';
import type { AssortmentStore } from './store.js';

export interface VisitorParts {
  store: Pick<AssortmentStore, 'shops' | 'now'>;
  reader: Pick<PageReader, 'readPage'>;
  sheets: SheetReader;
  fetchFile: PageFetcher['fetchPage'];
}

/** Why a step brought nothing. One that `isLasting` will not bring anything later either. */
export interface Miss {
  reason: string;
  isLasting: boolean;
}

const FAILURES_BEFORE_CHANGE = 2;
const NOTHING: Harvest = { items: [], steps: [] };

/** Requests what a shop publishes, at its pace and by its robots.txt. */
export function createVisitor(
  { store, reader, sheets, fetchFile }: VisitorParts,
  { url: home, shop, source: known, failures }: Pick<Assortment, 'url' | 'shop' | 'source' | 'failures'>,
  { market, pace }: { market: Market | null; pace(): Pace },
) {
  const recipeAt = async (url: string) =>
    recipeOf(await store.shops.profile(shopOf(url)), marketFor(market, shopOf(url)));
  /** What finding the source has read already. */
  const fetched = new Map<string, Harvest>();

  async function download(url: string, ignoreRobots = false) {
    const { renderer, ...request } = (await recipeAt(url)).request;
    const result = await fetchFile(url, { ...request, ...(ignoreRobots && { ignoreRobots }), pace: pace() });
    if (result.kind === 'page' && result.httpStatus === 200) return result;
    const status = result.kind === 'page' ? result.httpStatus : null;
    const cause = result.kind === 'failed' ? result.reason : `The shop answered HTTP ${status}.`;
    const isLasting =
      result.kind === 'failed' ? result.status === 'disallowed' : [400, 404, 410].includes(status ?? 0);
    return { reason: `${new URL(url).pathname}: ${cause}`, isLasting, status };
  }

  async function harvestOf(
    step: Step,
    { body, url }: { body: Buffer; url: string },
  ): Promise<Harvest | Miss> {
    const miss = (cause: string, isLasting: boolean) => ({
      reason: `${new URL(step.url).pathname}: ${cause}`,
      isLasting,
    });
    try {
      const harvest =
        step.kind === 'sitemap'
          ? readSitemap(body, url, home, shop)
          : step.kind === 'merchant'
            ? await readMerchant(sheets, body, url, store.now())
            : (step.kind === 'shopify' ? readShopify : readWoocommerce)(step, body, url);
      return harvest ?? miss('It is not a list of products.', false);
    } catch (error) {
      if (!(error instanceof SheetError)) throw error;
      return miss(error.message, false);
    }
  }

  async function readPage({ url }: Step): Promise<Harvest | Miss> {
    const reading = await reader.readPage({
      url,
      recipe: await recipeAt(url),
      observedAfter: store.now(),
      pace: pace(),
    });
    const isMiss = reading.status === 'unreachable' || reading.status === 'blocked';
    return isMiss
      ? { reason: reading.reason ?? reading.status, isLasting: false }
      : { items: itemsOfPage(url, reading), steps: [] };
  }

  async function take(step: Step): Promise<Harvest | Miss> {
    const early = fetched.get(step.url);
    if (fetched.delete(step.url) && early) return early;
    if (step.kind === 'page') return readPage(step);
    const file = await download(step.url);
    if ('body' in file) return harvestOf(step, file);
    if (!file.isLasting) return file;
    if (step.kind === 'variations' && pageOf(step.url) === 1) return { items: step.parents ?? [], steps: [] };
    // WordPress refuses a page past the last. Shopify refuses one past its 25,000th product, where more may follow.
    const isEnd = step.kind === 'shopify' ? file.status === 404 : file.status !== null;
    return isEnd && step.after ? NOTHING : file;
  }

  /** The address itself, if it is a list of products or a sitemap. */
  async function named(): Promise<Step | Miss | null> {
    if (/\/products\.json$/.test(new URL(home).pathname)) return shopifyAt(home);
    if (/wc\/store\/(v\d\/)?products/.test(home.replaceAll('%2F', '/'))) return woocommerceAt(home);
    if (home === new URL('/', home).href) return null;
    const file = await download(home);
    if (!('body' in file)) return file;
    if (/^\s*<(!doctype html|html)/i.test(file.body.toString('utf8', 0, 200))) return null;
    const step: Step = { kind: 'sitemap', url: home };
    let harvest = await harvestOf(step, file);
    if ('reason' in harvest && !/sitemap/i.test(home))
      harvest = await harvestOf(Object.assign(step, { kind: 'merchant' }), file);
    if ('reason' in harvest) return /html/i.test(file.contentType ?? '') && !known ? null : harvest;
    fetched.set(home, harvest);
    return step;
  }

  async function* likelySteps(): AsyncGenerator<Step[]> {
    const bases = [...new Set([`${home.replace(/[?#].*|\/$/g, '')}/`, new URL('/', home).href])];
    for (const base of bases) {
      yield [shopifyAt(`${base}products.json`)];
      yield [woocommerceAt(`${base}wp-json/wc/store/v1/products`)];
    }
    const robots = await download(new URL('/robots.txt', home).href, true);
    yield 'body' in robots ? ofProducts(sitemapsIn(robots.body, robots.url)) : [];
    for (const path of ['/sitemap.xml', '/sitemap_index.xml'])
      yield [{ kind: 'sitemap', url: new URL(path, home).href }];
  }

  /** The first source that lists anything. The one that served last time is not given up for a passing fault. */
  async function findSource(): Promise<{ source: Source; steps: Step[] } | Miss> {
    const given = await named();
    if (given) return 'reason' in given ? given : { source: given.kind as Source, steps: [given] };
    const misses = new Set<string>();
    for await (const steps of likelySteps()) {
      const [first] = steps;
      if (!first) continue;
      const found = await take(first);
      if ('reason' in found) {
        if (
          first.kind === known &&
          (!found.isLasting || (known !== 'sitemap' && failures < FAILURES_BEFORE_CHANGE))
        )
          return found;
        misses.add(found.reason);
      } else if (found.items.length + found.steps.length > 0 || steps.length > 1) {
        fetched.set(first.url, found);
        return { source: first.kind as Source, steps };
      }
    }
    const reason = `No products.json, Store API or sitemap lists the shop's products. Give the address of its feed or sitemap. ${[...misses].slice(-2).join(' ')}`;
    return { reason: reason.trim(), isLasting: true };
  }

  return { findSource, take };
}
