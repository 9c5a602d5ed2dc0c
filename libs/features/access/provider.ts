import { createHmac, randomBytes } from 'node:crypto';
import { Refusal } from '#base/refusal';
import type { Logger } from '#base/telemetry';
import type { ClaimRules, Visitor } from './claims.js';

/** A choice: time to find a password and a second factor. */
const SIGN_IN_LASTS_MS = 15 * 60_000;

export interface ProviderSettings extends ClaimRules {
  /** As people know it. */
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
  redirectUri: string;
  scopes: string[];
}

/** `error` is OAuth's code for what went wrong. */
type Failure = Error & { error?: string; error_description?: string };

const causesOf = (failure: unknown): string[] =>
  failure instanceof Error ? [failure.message, ...causesOf(failure.cause)] : [];

/**
 * Signing in at an OpenID Connect provider, which is first asked when someone wants to. A sign-in under way is a
 * _ticket_ in the browser's cookie. Its state, nonce and PKCE verifier are keyed hashes of that, so any API
 * process can end it, nobody can alter it, and an answer serves only the browser that asked for it.
 */
export async function createProvider(
  settings: ProviderSettings,
  { adminToken, now, log }: { adminToken: string; now(): Date; log: Logger },
) {
  const { name, clientSecret, redirectUri } = settings;
  // Most processes never need the library.
  const oidc = (await import('./oidc.js')).createOidc(settings);

  function checksOf(ticket: string) {
    const derive = (purpose: string) =>
      createHmac('sha256', `${clientSecret}\n${adminToken}`)
        .update(`${purpose} ${ticket}`)
        .digest('base64url');
    return { state: derive('state'), nonce: derive('nonce'), verifier: derive('verifier') };
  }

  function refuse(failure: Failure): never {
    const { error, error_description: description } = failure;
    // Not the whole error, which can hold the provider's tokens.
    log.warn({ cause: causesOf(failure).join(': '), error, description }, `A sign-in with ${name} failed.`);
    if (error === 'invalid_grant')
      throw new Refusal(
        'unauthenticated',
        `${name} says that the code is wrong, used or expired. Sign in again.`,
      );
    if (error === 'access_denied')
      throw new Refusal('forbidden', `The sign-in was cancelled, or ${name} has refused it.`);
    throw new Refusal(
      'unavailable',
      `Signing in with ${name} does not work at the moment; the server's log has the cause. Tokens still work.`,
    );
  }

  return {
    name,
    redirectUri,

    /** With `asksAgain`, the provider asks who is there even if it knows. */
    async begin(asksAgain: boolean) {
      const ticket = `${now().getTime() + SIGN_IN_LASTS_MS}.${randomBytes(24).toString('base64url')}`;
      const checks = checksOf(ticket);
      const url = await oidc.urlFor(checks, asksAgain).catch(refuse);
      return { url, ticket, state: checks.state, lastsMs: SIGN_IN_LASTS_MS };
    },

    /** `answer` is the query with which the browser has come back. */
    async identify(answer: string, ticket = ''): Promise<Visitor> {
      const checks = checksOf(ticket);
      const isOwn = new URLSearchParams(answer).get('state') === checks.state;
      if (!isOwn || !(Number.parseInt(ticket, 10) > now().getTime()))
        throw new Refusal(
          'unauthenticated',
          'This sign-in has been used, has expired, or was begun in another browser. Sign in again.',
        );
      return oidc.visitorOf(answer, checks).catch(refuse);
    },
  };
}

export type Provider = Awaited<ReturnType<typeof createProvider>>;
