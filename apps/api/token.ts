import { createHash, randomBytes } from 'node:crypto';

export function newToken(): string {
  return `pw_${randomBytes(32).toString('base64url')}`;
}

/** Tokens are long and random, so a fast hash protects them as well as a slow one. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
