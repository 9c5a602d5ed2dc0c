import { createHash, randomBytes } from 'node:crypto';

export function newToken(secret: Buffer = randomBytes(32)): string {
  return `pw_${secret.toString('base64url')}`;
}

export const bearerOf = ({ headers }: { headers: { authorization?: string | undefined } }) =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

/** Tokens are long and random, so a fast hash protects them as well as a slow one. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
