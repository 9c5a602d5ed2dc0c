import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { describeWith } from '../../deploy/programs.js';
import { button, hintOf, link, useBrowser } from '../../support/browser.js';
import { useInstallation } from '../../support/installation.js';
import { startProvider } from '../../support/provider.js';

const balancer = createServer().listen(0, '127.0.0.1');
await once(balancer, 'listening');
const url = `http://127.0.0.1:${balancer.address().port}/prices`;
const provider = await startProvider(url);
afterAll(() => {
  provider.close();
  balancer.close();
});

describeWith('chromium', 'People on the web page, under a path', () => {
  const installation = useInstallation(['api', 'api'], provider.settings);
  const browser = useBrowser({ url });
  // Each sign-in begins at one replica, and ends at the other.
  balancer.on('request', (incoming, response) => {
    const { url: path, method, headers } = incoming;
    const replica = installation.processes[path.endsWith('/sign-in') ? 1 : 0];
    const onward = request(replica.url + path, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => response.destroy()));
  });

  async function logIn(page, account, by = 'Sign in with Acme') {
    await button(page, by).click();
    await page.getByLabel('Account', { exact: true }).fill(account);
    await button(page, 'Log in').click();
  }

  test('a stranger is told why not, an admin admits them, they land where they wanted, and are removed', async () => {
    const { id } = await installation.api.post('/v1/watchlists', { name: 'Kettles', every: '1h' });
    provider.accounts.ada = { name: 'Ada', realm_access: { roles: ['price-admins'] } };
    provider.accounts.bo = { name: '<b>Bo</b>', email: 'bo@acme.example', email_verified: true };
    const [wanted, visits] = [`/lists/${id}/products?q=steel`, provider.issuer];
    const bo = await browser.open(wanted, { visits, expects: [401, 403] });
    await logIn(bo, 'bo');
    await bo.getByText('<b>Bo</b> (bo@acme.example) has no access').waitFor();

    const ada = await browser.open('/', { visits, expects: [400] });
    await logIn(ada, 'ada');
    await ada.getByText('Ada · Admin').waitFor();
    await link(ada, 'People').click();
    await button(ada, 'Admit a person').click();
    await ada.getByLabel('Email').fill('bo@acme.example');
    await ada.getByLabel('Watchlists').selectOption('Only some');
    await button(ada, 'Admit').click();
    await ada.getByText('Nothing was saved').waitFor();
    expect(await hintOf(ada.getByLabel('Watchlists'))).toBe('Must name at least one watchlist.');
    await ada.getByRole('checkbox', { name: 'Kettles' }).check();
    await button(ada, 'Admit').click();
    const row = ada.getByRole('row', { name: 'bo@acme.example' });
    await row.getByText('Kettles').waitFor();

    const sentBack = bo.waitForRequest(/\/signed-in\?/);
    await logIn(bo, 'bo', 'Use another account');
    await bo.getByText('<b>Bo</b> · Reader').waitFor();
    expect(bo.url()).toBe(url + wanted);
    await bo.goto((await sentBack).url());
    await bo.getByText(/has been used.*You are signed in as before/).waitFor();

    await button(row, 'Edit').click();
    await ada.getByLabel('Role').selectOption('Editor');
    await button(ada, 'Save').click();
    await row.getByRole('cell', { name: /^Editor/ }).waitFor();
    await button(row, 'Remove').click();
    await button(ada.getByRole('dialog'), 'Remove').click();
    await bo.getByText('Your session has ended.').waitFor();
  });
});
