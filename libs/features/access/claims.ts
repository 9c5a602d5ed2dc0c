import { ROLES, type Role } from './actor.js';
import { accountKey, foldedAddress } from './person.js';

const MAX_NAME_CHARS = 200;

export type Claims = Record<string, unknown>;

export interface ClaimRules {
  roleClaim: string;
  /** The values of that claim that give each role. */
  roleValues: Record<Role, string[]>;
  /** An address counts also where the provider does not say whether it is verified. */
  trustsEmail: boolean;
}

/** Who the provider says that someone is. */
export interface Visitor {
  key: string;
  name: string;
  email: string | null;
  /** An address that does not count. */
  unverifiedEmail: string | null;
  claimedRole: Role | null;
}

/** A dot may lead into an object, as in `realm_access.roles`, or be part of a name, as in a URL. */
export function claimAt(claims: unknown, path: string): unknown {
  if (typeof claims !== 'object' || !claims) return undefined;
  return Object.entries(claims)
    .map(([name, value]) =>
      name === path
        ? value
        : path.startsWith(`${name}.`)
          ? claimAt(value, path.slice(name.length + 1))
          : undefined,
    )
    .find((value) => value !== undefined);
}

/** Zitadel sends roles as the keys of an object. */
const valuesOf = (claim: unknown) =>
  (Array.isArray(claim) ? claim : typeof claim === 'object' ? Object.keys(claim ?? {}) : [claim]).flatMap(
    (value) => (value === undefined ? [] : String(value)),
  );

const textIn = (value: unknown) => (typeof value === 'string' && value.trim()) || null;

/** Null if the claims do not say. Entra has a claim of its own for it, and Cognito sends a string. */
function isVerified(claims: Claims): boolean | null {
  const said = claims.email_verified ?? claims.xms_edov;
  return said === undefined ? null : ['true', '1'].includes(String(said).toLowerCase());
}

/** `sources` are the claims of the ID token and of userinfo. One does not vouch for the other's address. */
export function visitorOf(issuer: string, subject: string, sources: Claims[], rules: ClaimRules): Visitor {
  const first = (name: string, among = sources) =>
    among.map((one) => textIn(one[name])).find(Boolean) ?? null;
  const isTrusted = rules.trustsEmail && sources.every((one) => isVerified(one) !== false);
  const verified = first(
    'email',
    sources.filter((one) => isVerified(one) ?? isTrusted),
  );
  const values = sources.flatMap((one) => valuesOf(claimAt(one, rules.roleClaim)));
  const name = first('name') ?? first('preferred_username') ?? first('email') ?? subject;
  return {
    key: accountKey(issuer, subject),
    name: name.slice(0, MAX_NAME_CHARS),
    email: verified && foldedAddress(verified),
    unverifiedEmail: verified ? null : first('email'),
    claimedRole: ROLES.findLast((role) => rules.roleValues[role].some((one) => values.includes(one))) ?? null,
  };
}
