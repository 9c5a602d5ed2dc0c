import { z } from 'zod';
import { text } from '#base/shapes';
import type { Role } from './actor.js';
import { revision } from './revision.js';
import { type Rights, role } from './rights.js';

export interface Person {
  id: string;
  /** Unique: that of their account at the provider, and until their first sign-in that of their address. */
  key: string;
  /** Only one that an admin has given, or the provider has verified. */
  email: string | null;
  name: string;
  /** Set by an admin. */
  role: Role | null;
  claimedRole: Role | null;
  watchlistIds: string[] | null;
  /** Rises with each removal, so that this one write voids all of their sessions and tokens for good. */
  term: number;
  createdAt: Date;
  admittedAt: Date;
  signedInAt: Date | null;
  removedAt: Date | null;
  revision: number;
  version: number;
}

/** The person to whom a token or a session belongs. */
export type Owner = Pick<Person, 'id' | 'term'>;

export const accountKey = (issuer: string, subject: string) => JSON.stringify([issuer, subject]);
export const addressKey = (email: string) => JSON.stringify([email]);

/** `toLowerCase` would turn look-alikes, such as the Kelvin sign, into the letters of another address. */
export const foldedAddress = (email: string) => email.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export const newPerson = (known: Pick<Person, 'id' | 'key' | 'email' | 'name'>, now: Date): Person => ({
  ...known,
  role: null,
  claimedRole: null,
  watchlistIds: null,
  term: 0,
  createdAt: now,
  admittedAt: now,
  signedInAt: null,
  removedAt: null,
  revision: 0,
  version: 0,
});

/** Null for someone who may do nothing. */
export function rightsOf({ role, claimedRole, watchlistIds, removedAt }: Person): Rights | null {
  const held = role ?? claimedRole;
  if (removedAt || !held) return null;
  // An admin reaches all, and a claim must not lift a limit that an admin has set.
  return { role: held === 'admin' && watchlistIds ? 'editor' : held, watchlistIds };
}

export const rightsOfOwner = (owner: Owner, person: Person | null | undefined) =>
  person?.term === owner.term ? rightsOf(person) : null;

export const personShape = z
  .object({
    id: z.string(),
    name: z.string(),
    email: text.describe('Null unless an admin has given it, or the provider has verified it.'),
    role: role.nullable().describe('Set by an admin. Null leaves it to the claim.'),
    claimedRole: role.nullable().describe('What the claim gave at the last sign-in.'),
    currentRole: role.nullable().describe('What they may do. Null for nothing.'),
    watchlistIds: z.array(z.string()).nullable(),
    createdAt: z.date(),
    signedInAt: z.date().nullable(),
    removedAt: z.date().nullable(),
    revision,
  })
  .meta({ id: 'Person' });

export const shownPerson = (person: Person) => ({ ...person, currentRole: rightsOf(person)?.role ?? null });
