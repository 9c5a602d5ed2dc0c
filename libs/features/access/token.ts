import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { words } from '#base/shapes';
import { ROLES } from './actor.js';

export const tokenSettings = {
  name: words(200),
  role: z.enum(ROLES),
  watchlistIds: z.array(z.string()).nullable().default(null),
};
export const tokenShape = z
  .object({ id: z.string(), ...tokenSettings, name: z.string(), createdAt: z.date() })
  .meta({ id: 'Token' });

export interface Token extends z.output<typeof tokenShape> {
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
