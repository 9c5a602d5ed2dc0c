import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Owner } from './person.js';
import { role } from './rights.js';

export const tokenShape = z
  .object({
    id: z.string(),
    name: z.string(),
    role,
    watchlistIds: z.array(z.string()).nullable(),
    expiresAt: z.date().nullable(),
    lastUsedAt: z
      .date()
      .nullable()
      .describe('To within a minute. The use of a session that it began counts.'),
    owner: z
      .object({ id: z.string(), name: z.string(), currentRole: role.nullable() })
      .nullable()
      .describe('The person who made it, or whose token did. It may never do more than they may.'),
    createdAt: z.date(),
  })
  .meta({ id: 'Token' });

export interface Token extends Omit<z.output<typeof tokenShape>, 'owner'> {
  owner: Owner | null;
  /** SHA-256 of the token, which is itself never stored. */
  hash: string;
}

export function newToken(secret: Buffer = randomBytes(32)): string {
  return `pw_${secret.toString('base64url')}`;
}

/** Tokens are long and random, so a fast hash protects them as well as a slow one. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
