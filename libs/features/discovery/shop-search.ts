import { canonicalUrl, MAX_URL_LENGTH, shopOf } from '#base/urls';
import type { Profile } from '#features/shops';
import { createSession, type Pace } from '#reading/fetch';
import { type Item, rewrite, type SearchRequest, wishesOf, withoutTokens } from '#reading/listing';
import type { Download, PageReader, Recipe } from '#reading/lookup';
import type { Reading } from '#reading/model';
import type { SearchMethod, SearchQuery, Wish } from '#reading/rules';
import { searchAt } from './discovery.js';

const MAX_SUBMISSIONS = 10_000;
const MAX_RESULTS = 20_000;

/** The shop cannot be searched; the message says why. */
export class Unsearchable extends Error {
  constructor(
    message: string,
    readonly status?: Reading['status'],
  ) {
    super(message);
  }
}

export type FoundItem = Item & { url: string };

export interface ShopSearchParts {
  reader: Pick<PageReader, 'download' | 'run'>;
  /** Where to learn the search, if the profile has none. */
  address: string;
  profile: Pick<Profile, 'search' | 'attributes'>;
  recipe: Recipe;
  /** The pace of one fetch. What it throws ends the search. */
  pace(): Pace;
  onLearned(method: SearchMethod): Promise<unknown>;
}

/** One visitor's searches at one shop. */
export function createShopSearch({ reader, address, profile, recipe, pace, onLearned }: ShopSearchParts) {
  const session = createSession();
  let known: { method: SearchMethod; isFresh: boolean } | undefined;

  async function load({ url, body }: SearchRequest): Promise<Download> {
    if (url.length > MAX_URL_LENGTH)
      throw new Unsearchable(`The search's address is over ${MAX_URL_LENGTH} characters long.`);
    // The profile's headers and cookies may be secret, and a shop that has moved is searched at its new domain.
    const headers = shopOf(url) === shopOf(address) ? (recipe.request.headers ?? {}) : {};
    const request = { ...recipe.request, headers, session, form: body ?? undefined };
    const page = await reader.download(url, { ...recipe, ignoreParams: [], request }, pace());
    if ('bytes' in page) return page;
    throw new Unsearchable(page.reason ?? page.status, page.status);
  }

  async function learn(url: string): Promise<SearchMethod> {
    const page = await load({ url, body: null });
    const { method, descriptionUrl } = await reader.run('learnSearch', page.bytes, page.options);
    const description = !method && descriptionUrl ? await load({ url: descriptionUrl, body: null }) : null;
    const described =
      description && (await reader.run('learnOpenSearch', description.bytes, page.options.url ?? url));
    const learned = described ? { ...described, pageUrl: url } : method;
    if (!learned)
      throw new Unsearchable(`${url} has no search form, SearchAction or OpenSearch description.`);
    await onLearned(withoutTokens(learned));
    known = { method: learned, isFresh: true };
    return learned;
  }

  async function methodOf(): Promise<SearchMethod> {
    const search = searchAt(profile, address);
    if (!known && search && !search.needsVisit) known = { method: search, isFresh: false };
    return known?.method ?? learn(search?.pageUrl || address);
  }

  /** Adds the products of a list to `found`, page after page, until one brings nothing new. */
  async function follow(
    first: SearchRequest,
    found: Map<string, FoundItem>,
    maxPages = Infinity,
  ): Promise<void> {
    const seen = new Set<string>();
    let request: SearchRequest | null = first;
    for (let pages = 0; request && pages < maxPages && found.size < MAX_RESULTS; pages++) {
      const { bytes, options } = await load(request);
      const { items, next, isBlocked } = await reader.run('readResults', bytes, options, recipe.guide.tuning);
      if (isBlocked) throw new Unsearchable('The shop served a bot check in place of the page.', 'blocked');
      const before = seen.size;
      for (const item of items) {
        const url = watchable(item.url);
        if (!url || shopOf(url) !== shopOf(options.url ?? first.url)) continue;
        seen.add(url);
        if (!found.has(url)) found.set(url, { ...item, url });
      }
      request = seen.size > before ? next : null;
    }
  }

  /** `found` keeps what was found before any error. */
  async function search(
    query: SearchQuery,
    found: Map<string, FoundItem>,
    { maxPages = Infinity, onPlan }: SearchOptions = {},
  ) {
    const wishes = wishesOf(query, profile.attributes);
    const plan = rewrite(await methodOf(), query.keywords, wishes, MAX_SUBMISSIONS);
    for (const [done, request] of plan.requests.entries()) {
      await onPlan?.({ ...plan, wishes, done });
      try {
        await follow(request, found, maxPages);
      } catch (error) {
        if (!(error instanceof Unsearchable) || error.status !== 'gone') throw error;
        // Some shops answer 404 to a search without results. For a search from an earlier day, it may have moved.
        if (known?.isFresh) continue;
        await learn(known?.method.pageUrl || address);
        return search(query, found, { maxPages, onPlan });
      }
    }
    await onPlan?.({ ...plan, wishes, done: plan.requests.length });
    return plan.obstacle;
  }

  return { search, follow };
}

export type Progress = ReturnType<typeof rewrite> & { wishes: Wish[]; done: number };

export interface SearchOptions {
  maxPages?: number;
  onPlan?: ((progress: Progress) => Promise<unknown>) | undefined;
}

function watchable(url: string | null): string | null {
  try {
    return url && canonicalUrl(url);
  } catch {
    // A link that cannot be watched is no result.
    return null;
  }
}

export type ShopSearch = ReturnType<typeof createShopSearch>;
