import { isPublic } from '#features/watches';
import type { Collections } from '../collections.js';

const sent = (owner: string) => ['headers.value', 'cookies.value', 'proxy'].map((path) => `${owner}.${path}`);
const OF_PROFILE = [...sent('profile'), 'profile.renderer'];

/** Every text that is stored encrypted, by its path. An `answer` or an error may quote a secret. */
export const SECRET_FIELDS = {
  watchlists: sent('market'),
  markets: sent('market'),
  shops: OF_PROFILE,
  profileVersions: OF_PROFILE,
  feeds: ['url', 'headers.value'],
  webhooks: ['url', 'secret', 'retiredSecrets.secret', 'refusal.answer', 'failure.answer'],
  deliveries: ['attempts.answer'],
  digests: ['emails', 'email.lastError'],
} satisfies Partial<Record<keyof Collections, string[]>>;

export type Holding = keyof typeof SECRET_FIELDS;
export const HOLDING = Object.keys(SECRET_FIELDS) as Holding[];

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Operators and positions, as in `$set` and `headers.0.value`, are no part of a path. */
const pathOf = (path: string, key: string) =>
  [path, ...key.split('.')].filter((part) => !/^(\$|\d*$)/.test(part)).join('.');

/** A document or an update, with `change` applied to each value at one of the paths. */
export function mapSecrets<Value>(
  paths: string[],
  whole: Value,
  change: (secret: unknown, path: string) => unknown,
): Value {
  function walk(value: unknown, path: string): unknown {
    const isSecret = paths.includes(path);
    if (path && !isSecret && !paths.some((one) => one.startsWith(`${path}.`))) return value;
    if (Array.isArray(value)) return value.map((one) => walk(one, path));
    if (!isRecord(value)) return isSecret ? change(value, path) : value;
    if (path.endsWith('headers') && isPublic({ name: String(value.name), value: '' })) return value;
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, walk(one, pathOf(path, key))]));
  }
  return walk(whole, '') as Value;
}
