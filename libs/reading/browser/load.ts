import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import { shopOf } from '#base/urls';
import { MAX_PAGE_BYTES } from '#reading/fetch';
import { ACTIVITY, type Activity, COUNT_TIMERS, snapshot } from './in-page.js';
import { type Heard, relayRequests, relaySockets } from './relay.js';
import { type Entry, isNeeded, type Traffic } from './traffic.js';

const POLL_MS = 100;
/** For a script to show what it has received, and to ask for more. */
const QUIET_MS = 400;
/** A page with a slider or a clock is never still. It gets this long after its last answer. */
const RESTLESS_MS = 3500;
/** Another site's answer is waited for this long, if the offer does not seem to depend on it. */
const OTHER_SITE_MS = 5000;

export interface Loaded {
  html: string;
  url: string;
  heard: string;
}

/** The page took too much, or is no more. */
export class PageLost extends Error {}

/** Counts a page's time, but for its waits for a turn. */
export interface Clock {
  isUp(): boolean;
  closing: AbortSignal;
}

async function settle(page: Page, url: string, traffic: Traffic, heard: Heard, clock: Clock): Promise<void> {
  const isAwaited = ({ asked, kind, askedAtMs, outcome }: Entry) =>
    !outcome &&
    (kind !== 'data' ||
      shopOf(asked.url) === shopOf(url) ||
      isNeeded({ asked, kind }, url) ||
      performance.now() - askedAtMs < OTHER_SITE_MS);
  const last = { answers: 0, answeredMs: 0, signs: '', changedMs: 0 };
  for (; !clock.isUp() && !traffic.fault(); await sleep(POLL_MS, null, { signal: clock.closing })) {
    // A page that is on its way to another address cannot be asked.
    const activity = await page.evaluate<Activity>(ACTIVITY).catch(() => null);
    const nowMs = performance.now();
    const answers = traffic.entries.filter(({ outcome }) => outcome).length;
    const isWaiting =
      !activity?.isLoaded || traffic.isQueued() || heard.opening > 0 || traffic.entries.some(isAwaited);
    if (isWaiting || answers !== last.answers)
      Object.assign(last, { answers, answeredMs: nowMs, changedMs: nowMs });
    const signs = `${activity?.changes} ${heard.text.length}`;
    if (activity?.timers || signs !== last.signs) Object.assign(last, { signs, changedMs: nowMs });
    if (nowMs - last.changedMs >= QUIET_MS || nowMs - last.answeredMs >= RESTLESS_MS) return;
  }
}

/** Loads a page in an empty context, and waits until it has come to rest. */
export async function load(
  context: BrowserContext,
  url: string,
  traffic: Traffic,
  clock: Clock,
): Promise<Loaded> {
  const page = await context.newPage();
  const crashed = new Promise<never>((_, reject) => {
    page.on('crash', () => reject(new PageLost('it crashed, or took more memory than a page may')));
  });
  page.on('popup', (popup) => popup.close().catch(() => null));

  async function read(): Promise<Loaded> {
    await page.addInitScript(COUNT_TIMERS);
    const heard = await relaySockets(page, traffic, clock.closing);
    await relayRequests(page, url, traffic);
    // Why a page did not come is in its traffic.
    await page.goto(url, { waitUntil: 'commit', timeout: 0 }).catch(() => null);
    await settle(page, url, traffic, heard, clock);
    traffic.end();
    const html = await page.evaluate<unknown>(snapshot(MAX_PAGE_BYTES));
    if (typeof html !== 'string') throw new PageLost(`it grew to over ${MAX_PAGE_BYTES} characters`);
    return { html, url: page.url(), heard: heard.text };
  }
  return Promise.race([read(), crashed]);
}
