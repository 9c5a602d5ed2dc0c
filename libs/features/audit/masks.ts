import { MASK, publicUrl } from '#features/notify';
import { maskedHeaders } from '#features/watches';
import type { Field } from './touch.js';

type Named = { name: string; value: string };

const KEY_IN_QUERY = /([?&][^=&#]*(?:key|token|secret|pass|pwd|auth|sig|credential)[^=&#]*=)[^&#]+/gi;

/** An address that every reader sees. The log outlives it, so it keeps no login or key that it may hold. */
export const withoutKeys = (url: string) =>
  url.replace(/^(\s*\w+:\/\/)[^/?#]*@/, `$1${MASK}@`).replace(KEY_IN_QUERY, `$1${MASK}`);

export const hostOnly = (url: string) => publicUrl({ url });

export const PLAIN: Field = { show: (value: unknown) => value };
export const SECRET: Field = { show: () => MASK };
export const OPEN_URL: Field = { show: withoutKeys };
export const SECRET_URL: Field = { show: hostOnly };
export const HEADERS: Field = { show: maskedHeaders };
export const COOKIES: Field = { show: (all: Named[]) => all.map(({ name }) => ({ name, value: MASK })) };
export const EMAILS: Field = { show: (all: string[]) => all.map((one) => one.replace(/^.*@/, `${MASK}@`)) };

export const plain = (...names: string[]) => Object.fromEntries(names.map((name) => [name, PLAIN]));

/** Fields that are stored in an object, under names that begin with `prefix`. */
export const within = (parent: string, prefix: string, fields: Record<string, Field>) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [`${prefix}${name}`, { ...field, path: [parent, name] }]),
  );
