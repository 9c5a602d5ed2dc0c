import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from 'playwright-core';
import { defaultUserAgent } from '#reading/fetch';
import { type Chromium, startChromium } from './chromium.js';
import { createAssetCache, liveTraffic } from './live-traffic.js';
import { type Loaded, load, PageLost } from './load.js';
import { recordedTraffic } from './recorded-traffic.js';
import { answerOf, dataEntries, judgeTraffic, type Rendering } from './rendering.js';
import { type Failure, type FirstPage, isServed, type Network, type Traffic, type Way } from './traffic.js';

const TICK_MS = 100;
/** After its deadline, a page has this long to say what it shows, and then a browser to close it. */
const GRACE_MS = 2000;
/** With its waits for turns. */
const LONGEST_MS = 180_000;
const IDLE_MS = 60_000;

export interface BrowserParts {
  program: string;
  network: Network;
  timeoutMs: number;
  /** The memory of a page's process, of which Chromium itself takes about 100 MB. */
  pageMb?: number;
  warn(message: string): void;
}

async function openContext(
  { driver }: Chromium,
  url: string,
  { headers = {} }: Way,
): Promise<BrowserContext> {
  const context = await driver.newContext({
    userAgent: headers['user-agent'] ?? defaultUserAgent(),
    locale: /^[a-z]{2,3}(?:-[a-z]{2}\b)?/i.exec(headers['accept-language'] ?? '')?.[0] ?? 'en-US',
    serviceWorkers: 'block',
    acceptDownloads: false,
    reducedMotion: 'reduce',
  });
  // All cookies are sent to the shop anyway. Scripts, other sites' among them, see only those that are too short
  // for a secret, such as a country, a currency or a store's number.
  for (const [, name = '', value = ''] of headers.cookie?.matchAll(/([^=; ]+)=([\w-]{1,5})(?=;|$)/g) ?? [])
    await context.addCookies([{ name, value, url: new URL('/', url).href }]).catch(() => null);
  return context;
}

/** Renders pages in one Chromium, which starts when it is needed and ends when it is idle, hung or told to. */
export function createBrowser({ program, network, timeoutMs, pageMb = 768, warn }: BrowserParts) {
  const assets = createAssetCache();
  let running: Promise<Chromium> | null = null;
  let pages = 0;
  let idle: NodeJS.Timeout | undefined;
  let isWarned = false;

  function onUnsandboxed(): void {
    if (!isWarned)
      warn("Chromium's sandbox is not available to this user or container, so pages run without it.");
    isWarned = true;
  }

  function chromium(): Promise<Chromium> {
    if (running) return running;
    const started = startChromium(program, pageMb, onUnsandboxed);
    running = started;
    started.then(
      ({ driver }) => driver.on('disconnected', () => end(started)),
      (error: Error) => {
        warn(`The browser did not start: ${error.message}`);
        return end(started);
      },
    );
    return started;
  }

  async function end(which: typeof running): Promise<void> {
    if (running === which) running = null;
    const ended = await which?.catch(() => null);
    await ended?.kill();
  }

  async function show(url: string, way: Way, traffic: Traffic): Promise<Loaded | Failure> {
    const closing = new AbortController();
    let spentMs = 0;
    async function overdue(): Promise<never> {
      for (let ms = 0; spentMs < timeoutMs + GRACE_MS && ms < LONGEST_MS; ms += TICK_MS) {
        await sleep(TICK_MS, null, { signal: closing.signal });
        if (!traffic.isQueued()) spentMs += TICK_MS;
      }
      throw new PageLost(`it was not ready within ${timeoutMs / 1000} s`);
    }

    pages += 1;
    clearTimeout(idle);
    const started = chromium();
    const context = started.then((one) => openContext(one, url, way));
    const clock = { isUp: () => spentMs >= timeoutMs, closing: closing.signal };
    try {
      // Starting has a deadline of its own.
      await started.catch(() => Promise.reject(new PageLost('the browser did not start; the log says why')));
      const lost = context.then((one) => new Promise<never>((_, reject) => one.on('close', reject)));
      return await Promise.race([context.then((one) => load(one, url, traffic, clock)), lost, overdue()]);
    } catch (error) {
      const cause = error instanceof PageLost ? error.message : 'the browser has lost it';
      return { status: 'unreachable', reason: `The page could not be rendered: ${cause}.` };
    } finally {
      traffic.end();
      closing.abort();
      const closed = context.then((one) => one.close()).catch(() => null);
      const isHung = await Promise.race([closed.then(() => false), sleep(GRACE_MS, true, { ref: false })]);
      if (isHung) void end(started);
      if (--pages === 0) idle = setTimeout(() => end(running), IDLE_MS).unref();
    }
  }

  return {
    /** Renders a page that has been fetched. Rejects only with what the pace throws. */
    async render(url: string, first: FirstPage, way: Way): Promise<Rendering | Failure> {
      const traffic = liveTraffic(network, assets, url, first, way);
      const loaded = await show(url, way, traffic);
      if (traffic.fault()) throw traffic.fault();
      if ('reason' in loaded) return loaded;
      const entries = traffic.entries.map((entry) => ({ ...entry }));
      const data = dataEntries(entries);
      return {
        ...loaded,
        ...judgeTraffic(entries, url),
        answers: data.map(answerOf),
        with(texts) {
          const changed = entries.map((entry) => {
            const [{ outcome }, text] = [entry, texts[data.indexOf(entry)]];
            return text && isServed(outcome)
              ? { ...entry, outcome: { ...outcome, body: Buffer.from(text) } }
              : entry;
          });
          return show(url, way, recordedTraffic(changed));
        },
      };
    },
    close: () => end(running),
  };
}

export type Browser = ReturnType<typeof createBrowser>;
