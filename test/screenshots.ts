// Takes the manual's pictures from the demo, into docs/.
import { fileURLToPath } from 'node:url';
import { chromium, type Locator } from 'playwright-core';
import which from 'which';
import { spawnCommand } from './support/command.js';
import { until } from './support/until.js';

const WIDTH = 1200;
const MARGIN = 12;

const demo = spawnCommand(['demo']);
const browser = await chromium.launch({
  executablePath: which.sync('chromium-headless-shell', { nothrow: true }) ?? which.sync('chromium'),
  // Without coloured edges on its letters, a picture is smaller and scales better.
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-gpu', '--disable-lcd-text'],
});
try {
  const signInLink = await until(
    'the demo to tell its story',
    () => {
      if (demo.child.exitCode !== null) throw new Error(`The demo ended: ${demo.output.stderr}`);
      return /http\S+#token=\S+/.exec(demo.output.stdout)?.[0];
    },
    300_000,
  );
  const page = await browser.newPage({
    viewport: { width: WIDTH, height: 800 },
    locale: 'en-US',
    reducedMotion: 'reduce',
  });
  const card = (name: string) => page.getByRole('region', { name, exact: true });
  const follow = (name: string | RegExp) => page.getByRole('link', { name }).first().click();

  /** From the top of `first`, or of the page, down to the end of `last`. */
  async function shoot(name: string, last: Locator, first?: Locator) {
    await last.waitFor();
    await page.mouse.move(0, 0);
    await page.evaluate('scrollTo(0, 0)');
    const [from, to] = [await first?.boundingBox(), await last.boundingBox()];
    const y = from ? from.y - MARGIN : 0;
    const path = fileURLToPath(new URL(`../docs/${name}.png`, import.meta.url));
    await page.screenshot({
      path,
      fullPage: true,
      clip: { x: 0, y, width: WIDTH, height: to.y + to.height + MARGIN - y },
    });
    console.log(path);
  }

  await page.goto(signInLink);
  await page.getByLabel('Watchlist', { exact: true }).selectOption({ label: 'Kitchen, euro area' });
  await card('Recent drops').getByRole('listitem').first().waitFor();
  await card('Where we are undercut').getByRole('table').waitFor();
  await shoot('overview', card('Where we are undercut'));

  await follow(/^Needs a look/);
  const question = page.getByRole('region').filter({ hasText: 'Read as the price' }).first();
  await shoot('review', question, question);

  await follow(/^Products$/);
  await follow('Norvik Kettle 1.7 l');
  // The chart above the competitors moves them when it comes.
  await page.getByRole('list', { name: 'Legend' }).waitFor();
  await shoot('competitors', card('Competitors'), card('Competitors'));

  await follow(/^Pricing$/);
  await shoot('pricing', page.getByRole('table', { name: 'Suggestions' }).getByRole('row').nth(3));

  await follow(/^Rules$/);
  await page.getByRole('table', { name: 'Replay' }).waitFor();
  await shoot('rules', card('Replayed over the history'), page.getByRole('heading', { level: 1 }));
} finally {
  await browser.close();
  await demo.stop();
}
