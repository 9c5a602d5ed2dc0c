import { LRUCache } from 'lru-cache';
import * as client from 'openid-client';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { isLoopback } from '#base/urls';
import { type Claims, claimAt, visitorOf } from './claims.js';
import type { ProviderSettings } from './provider.js';

const TIMEOUT_S = 10;
const DISCOVERY_LASTS_MS = 600_000;

/** What ties a provider's answer to the request that it answers. */
export type Checks = Record<'state' | 'nonce' | 'verifier', string>;

const isClientRefused = (error: unknown) =>
  error instanceof client.WWWAuthenticateChallengeError ||
  (error instanceof client.ResponseBodyError &&
    ['invalid_client', 'unauthorized_client'].includes(error.error));

/** The protocol: OpenID Connect's code flow, with PKCE. */
export function createOidc(settings: ProviderSettings) {
  const { clientId, clientSecret, redirectUri } = settings;
  const issuer = new URL(settings.issuer);
  const execute = issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [];
  const proxy = new EnvHttpProxyAgent();

  const send: client.CustomFetch = async (url, request) => {
    if (!url.startsWith('https:') && !isLoopback(url)) throw new Error(`${url} does not use HTTPS.`);
    const options = { ...request, ...(!isLoopback(url) && { dispatcher: proxy }) };
    return (await fetch(url, options as Parameters<typeof fetch>[1])) as unknown as Response;
  };

  const discovered = new LRUCache<string, client.ServerMetadata>({
    max: 1,
    ttl: DISCOVERY_LASTS_MS,
    async fetchMethod() {
      const options = { timeout: TIMEOUT_S, [client.customFetch]: send, execute };
      return (await client.discovery(issuer, clientId, {}, undefined, options)).serverMetadata();
    },
  });

  async function configured(method = client.ClientSecretBasic) {
    const server = await discovered.forceFetch('');
    const config = new client.Configuration(server, clientId, {}, method(clientSecret));
    config.timeout = TIMEOUT_S;
    config[client.customFetch] = send;
    for (const extend of execute) extend(config);
    return config;
  }

  /** Many providers list both ways of sending the secret, but take only one of them from each client. */
  async function redeem(answer: string, { state, nonce, verifier }: Checks) {
    const url = Object.assign(new URL(redirectUri), { search: answer });
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const by = async (method: typeof client.ClientSecretBasic) =>
      client.authorizationCodeGrant(await configured(method), url, checks);
    const { token_endpoint_auth_methods_supported: methods } = await discovered.forceFetch('');
    if (methods && !methods.includes('client_secret_basic')) return by(client.ClientSecretPost);
    return by(client.ClientSecretBasic).catch((error) =>
      isClientRefused(error) ? by(client.ClientSecretPost) : Promise.reject(error),
    );
  }

  return {
    async urlFor({ state, nonce, verifier }: Checks, asksAgain: boolean): Promise<string> {
      return client.buildAuthorizationUrl(await configured(), {
        redirect_uri: redirectUri,
        scope: [...new Set(['openid', 'email', 'profile', ...settings.scopes])].join(' '),
        code_challenge: await client.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
        state,
        nonce,
        ...(asksAgain && { prompt: 'login' }),
      }).href;
    },

    /** `answer` is the query with which the provider has sent the browser back. */
    async visitorOf(answer: string, checks: Checks) {
      const tokens = await redeem(answer, checks);
      const claims = tokens.claims() as client.IDToken;
      const sources: Claims[] = [claims];
      const config = await configured();
      if (config.serverMetadata().userinfo_endpoint) {
        const usesRoles = Object.values(settings.roleValues).flat().length > 0;
        const isEnough = claims.email && (!usesRoles || claimAt(claims, settings.roleClaim) !== undefined);
        // Where a claim may be only there, a failure must not pass for its withdrawal.
        const more = await client
          .fetchUserInfo(config, tokens.access_token, claims.sub)
          .catch((error) => (isEnough ? {} : Promise.reject(error)));
        sources.push(more);
      }
      return visitorOf(claims.iss, claims.sub, sources, settings);
    },
  };
}
