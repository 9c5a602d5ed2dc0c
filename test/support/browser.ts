import { chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import which from 'which';
import { ADMIN_TOKEN } from './client.js';

// The page refreshes every five seconds, so news may take two rounds to show, and more on a busy machine.
const WAIT_MS = 60_000;

/** Leads to loopback, but Chromium takes it for another machine, where plain HTTP is not a secure context. */
export const FAR_HOST = 'prices.test';

/** Chromium from PATH, as its lighter headless shell where that is there too. No other name resolves in it, so it reaches only loopback. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: which.sync('chromium-headless-shell', { nothrow: true }) ?? which.sync('chromium'),
    args: [
      `--host-resolver-rules=MAP ${FAR_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
      // Without a graphics card, Chromium would emulate one.
      '--disable-gpu',
      '--disable-software-rasterizer',
    ],
  });

/** Collects what a sound page never does. Chromium logs each breach of the Content-Security-Policy as an error. */
export function watchForFaults(page: Page, origin: string): string[] {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(`uncaught: ${error.message}`));
  page.on('console', (message) => {
    if (message.type() === 'error') faults.push(`console: ${message.text()} ${message.location().url}`);
  });
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== origin) faults.push(`foreign request: ${request.url()}`);
  });
  return faults;
}

/** One Chromium for a suite; call it inside `describeWith('chromium', …)`. */
export function useBrowser(installation: { url: string }) {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** Opens `link` in a fresh profile. Any fault fails the test, but for the HTTP statuses that it `expects` and an origin that it `visits`. */
  async function open(
    link: string,
    { expects = [] as number[], visits = '', ...options } = {},
  ): Promise<Page> {
    const page = await browser.newPage({
      locale: 'en-US',
      reducedMotion: 'reduce',
      baseURL: installation.url,
      ...options,
    });
    page.setDefaultTimeout(WAIT_MS);
    const faults = watchForFaults(page, new URL(link, installation.url).origin);
    onTestFinished(async () => {
      await page.close();
      const isExpected = (fault: string) =>
        (visits && fault.startsWith(`foreign request: ${visits}/`)) ||
        expects.some((status) => fault.includes(`status of ${status}`));
      expect(faults.filter((fault) => !isExpected(fault))).toEqual([]);
    });
    await page.goto(link);
    return page;
  }

  return {
    open,
    signIn: (path: string, { token = ADMIN_TOKEN, ...options } = {}) =>
      open(`${path}#token=${token}`, options),
  };
}

export const button = (within, name: string) => within.getByRole('button', { name, exact: true });
export const link = (within, name: string) => within.getByRole('link', { name, exact: true });
export const card = (page, name: string) => page.getByRole('region', { name, exact: true });

/** What is said under a field, which is how a screen reader has it. */
export const hintOf = (field) =>
  field.evaluate((input) => document.getElementById(input.getAttribute('aria-describedby')).textContent);
