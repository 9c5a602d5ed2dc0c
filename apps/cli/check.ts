import { readFile, stat } from 'node:fs/promises';
import { requestUrl } from '#base/urls';
import { createBrowser, type FirstPage, findBrowser } from '#reading/browser';
import { createAddressGuard, createLocalPace, createPageFetcher, MAX_PAGE_BYTES } from '#reading/fetch';
import { readGuided } from '#reading/locators';
import {
  asUnfinished,
  isShell,
  judgeRendering,
  outlasts,
  PLAIN_RECIPE,
  pageOptionsOf,
  readingOfResponse,
  renderedPage,
  withoutBrowser,
} from '#reading/lookup';
import { bareExplanation, failedReading, type Reading } from '#reading/model';
import { explainOffer } from '#reading/offer';
import { UNGUIDED } from '#reading/rules';
import { type Checked, describeOffer } from './describe-offer.js';
import type { Settings } from './settings.js';
import { plain } from './terminal.js';

export interface CheckOptions {
  json?: boolean;
  explain?: boolean;
  /** The address at which a file was saved. */
  url?: string;
}

function unread(reading: Reading): Checked {
  return { reading, explanation: bareExplanation(reading.reason ?? '') };
}

/** An error page's amounts explain nothing. */
const checkedOf = (reading: Reading, { offer, explanation }: ReturnType<typeof explainOffer>): Checked =>
  reading.status === offer.status ? { reading, explanation } : unread(reading);

async function checkFile(path: string, url: string | undefined): Promise<Checked> {
  const stats = await stat(path).catch(() => null);
  if (!stats) throw new Error('There is no such file, and a URL must start with http:// or https://.');
  if (stats.isDirectory()) throw new Error('This is a folder, not a page.');
  if (stats.size > MAX_PAGE_BYTES) throw new Error(`The file is over the limit of ${MAX_PAGE_BYTES} bytes.`);
  const result = explainOffer(await readFile(path), { url });
  return { reading: readingOfResponse(200, result, new Date()), explanation: result.explanation };
}

/** Prints each page's offer, and returns the exit code: 0 if all have a price, 2 for bad input, else 1. */
export async function check(sources: string[], options: CheckOptions, settings: Settings): Promise<number> {
  const program = findBrowser(settings.browser, settings.path);
  const { fetchTimeoutMs: timeoutMs } = settings;
  const guard = createAddressGuard(settings.allowPrivate);
  const fetcher = createPageFetcher({
    guard,
    timeoutMs,
    environment: settings.proxyVariables,
  });
  const pace = createLocalPace(settings.shopRate);

  const warn = (message: string) => console.error(plain(message));
  const browser = program ? createBrowser({ program, network: fetcher, timeoutMs, warn }) : null;

  async function checkShell(url: string, page: FirstPage, fetched: Checked): Promise<Checked> {
    const { reading: declared, explanation } = fetched;
    if (!browser) return declared.price ? fetched : { reading: withoutBrowser(declared), explanation };
    const rendering = await browser.render(url, page, { pace });
    const failed = (reading: Reading) =>
      outlasts(declared, reading)
        ? { reading: asUnfinished(declared, PLAIN_RECIPE), explanation }
        : unread(reading);
    if ('reason' in rendering)
      return failed(failedReading(rendering.status, rendering.reason, page.startedAt));
    const { bytes, options } = renderedPage(rendering, url, page.startedAt);
    const result = readGuided(bytes, options, UNGUIDED);
    const judged = judgeRendering(rendering, result, { url, recipe: PLAIN_RECIPE }, page.startedAt);
    const { locating, ...reading } = judged.reading;
    return judged.isRead ? { reading, explanation: result.explanation } : failed(reading);
  }

  async function checkUrl(text: string): Promise<Checked> {
    const url = requestUrl(text);
    const page = await fetcher.fetchPage(url, { pace });
    if (page.kind === 'failed') return unread(failedReading(page.status, page.reason, page.startedAt));
    if (page.kind !== 'page') throw new Error('The shop answered HTTP 304 to a plain request.');
    const { locating, ...result } = readGuided(page.body, pageOptionsOf(page, url), UNGUIDED);
    const reading = readingOfResponse(page.httpStatus, result, page.startedAt);
    const checked = checkedOf(reading, result);
    const isRead = reading.status === result.offer.status;
    return isRead && isShell(result, page.body, PLAIN_RECIPE) ? checkShell(url, page, checked) : checked;
  }

  let exitCode = 0;
  for (const [index, source] of sources.entries()) {
    try {
      const checked = await (/^\w+:\/\//.test(source) ? checkUrl(source) : checkFile(source, options.url));
      const { observedAt, footing, ...offer } = checked.reading;
      const explanation = options.explain ? checked.explanation : undefined;
      if (options.json) console.log(JSON.stringify({ source, ...offer, explanation }));
      else console.log(`${index > 0 ? '\n' : ''}${describeOffer(source, checked, options.explain ?? false)}`);
      if (offer.status !== 'ok') exitCode ||= 1;
    } catch (error) {
      console.error(plain(`${source}: ${(error as Error).message}`));
      exitCode = 2;
    }
  }
  await browser?.close();
  await fetcher.close();
  return exitCode;
}
