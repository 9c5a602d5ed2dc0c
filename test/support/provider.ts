import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const LOGIN_PAGE = `<!doctype html><title>Log in</title><link rel="icon" href="data:,">
<form><label>Account <input name="account"></label><button>Log in</button></form>`;

/**
 * A real OpenID Connect provider on loopback, with a login page of ours: its own loads a font from outside. It
 * knows whoever is in `accounts`, and gives their claims only at userinfo.
 */
export async function startProvider(publicUrl: string, configuration = {}) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  // To a browser this is another site than 127.0.0.1, as a real provider is.
  const issuer = `http://localhost:${server.address().port}`;
  const client = { client_id: 'pricewatch', client_secret: 'the-secret+of/the-client' };
  const accounts: Record<string, object> = {};
  const state = { failingPath: null as string | null };
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${publicUrl}/signed-in`] }],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['of the tests'] },
    claims: { email: ['email', 'email_verified'], profile: ['name'], roles: ['realm_access'] },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    renderError: (context, out) => Object.assign(context, { body: out }),
    ...configuration,
  });
  const handle = provider.callback();

  server.on('request', async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (state.failingPath && pathname.startsWith(state.failingPath)) return response.writeHead(503).end();
    if (!pathname.startsWith('/interaction/')) return handle(request, response);
    const accountId = searchParams.get('account');
    if (!accountId) return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const result = accounts[accountId]
      ? { login: { accountId }, consent: { grantId: await grant.save() } }
      : { error: 'access_denied' };
    await provider.interactionFinished(request, response, result);
  });

  return Object.assign(state, {
    issuer,
    accounts,
    settings: {
      PRICEWATCH_PUBLIC_URL: publicUrl,
      PRICEWATCH_OIDC_ISSUER: issuer,
      PRICEWATCH_OIDC_CLIENT_ID: client.client_id,
      PRICEWATCH_OIDC_CLIENT_SECRET: client.client_secret,
      PRICEWATCH_OIDC_NAME: 'Acme',
      PRICEWATCH_OIDC_SCOPES: 'roles',
      PRICEWATCH_OIDC_ROLE_CLAIM: 'realm_access.roles',
      PRICEWATCH_OIDC_ADMINS: 'price-admins',
      PRICEWATCH_OIDC_READERS: 'sales, finance',
    },

    /** Logs in as a browser would, and gives the query with which that is sent back. */
    async answerTo(url: string, account: string): Promise<string> {
      const cookies = [];
      let at = new URL(url);
      while (at.origin === issuer) {
        if (at.pathname.startsWith('/interaction/')) at.searchParams.set('account', account);
        const { headers } = await fetch(at, { redirect: 'manual', headers: { cookie: cookies.join('; ') } });
        cookies.unshift(...headers.getSetCookie().map((cookie) => cookie.split(';')[0]));
        at = new URL(headers.get('location') ?? 'about:blank', at);
      }
      return at.search;
    },

    async expire(answer: string) {
      const code = await provider.AuthorizationCode.find(new URLSearchParams(answer).get('code'));
      await code.adapter.upsert(code.jti, { ...(await code.adapter.find(code.jti)), exp: code.iat - 60 }, 60);
    },

    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}
