import which from 'which';

/** The headless shell first: it starts sooner, and is smaller. */
const NAMES = [
  'chromium-headless-shell',
  'chrome-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  // Their installers put these on no PATH.
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The browser's program, by `PRICEWATCH_BROWSER` or else on `path`. Throws if the setting names none. */
export function findBrowser(setting: string | undefined, path: string | undefined): string | null {
  if (setting === 'off') return null;
  const find = (name: string) => which.sync(name, { nothrow: true, path: path ?? '' });
  const program = (setting ? [setting] : NAMES).map(find).find(Boolean) ?? null;
  if (setting && !program)
    throw new Error('PRICEWATCH_BROWSER must be "off", or the name or path of Chromium or Chrome.');
  return program;
}
