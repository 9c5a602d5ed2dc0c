// Renders pages with Playwright alone, as a monitor that keeps a browser would.
import { chromium } from 'playwright-core';

process.once('message', async ({ program, urls }) => {
  const browser = await chromium.launch({
    executablePath: program,
    args: ['--disable-gpu', '--disable-software-rasterizer', '--blink-settings=imagesEnabled=false'],
  });
  async function renderAll() {
    for (const url of urls) {
      const page = await browser.newPage();
      await page.goto(url);
      await page.locator('.price').textContent();
      await page.close();
    }
    process.send('rendered');
  }
  process.on('message', renderAll);
  await renderAll();
});
