import type { ProviderSettings } from '#features/access';
import type { Environment } from './settings.js';

const NEEDED = [
  'PRICEWATCH_OIDC_ISSUER',
  'PRICEWATCH_OIDC_CLIENT_ID',
  'PRICEWATCH_OIDC_CLIENT_SECRET',
  'PRICEWATCH_PUBLIC_URL',
] as const;

/** Null if no provider is set. Throws if only a part of one is. */
export function providerIn(env: Environment): ProviderSettings | null {
  const first = Object.keys(env).find((name) => name.startsWith('PRICEWATCH_OIDC_'));
  if (!first) return null;
  const [issuer, clientId, clientSecret, publicUrl] = NEEDED.map((name) => env[name]);
  if (!issuer || !clientId || !clientSecret || !publicUrl)
    throw new Error(`${NEEDED.filter((name) => !env[name]).join(' and ')} must be set with ${first}.`);
  return {
    name: env.PRICEWATCH_OIDC_NAME ?? new URL(issuer).hostname,
    issuer,
    clientId,
    clientSecret,
    redirectUri: `${publicUrl}/signed-in`,
    scopes: env.PRICEWATCH_OIDC_SCOPES?.split(/[\s,]+/) ?? [],
    roleClaim: env.PRICEWATCH_OIDC_ROLE_CLAIM ?? 'groups',
    roleValues: {
      read: env.PRICEWATCH_OIDC_READERS ?? [],
      editor: env.PRICEWATCH_OIDC_EDITORS ?? [],
      admin: env.PRICEWATCH_OIDC_ADMINS ?? [],
    },
    trustsEmail: env.PRICEWATCH_OIDC_TRUST_EMAIL ?? false,
  };
}
