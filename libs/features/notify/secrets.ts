import { unescape as percentDecode } from 'node:querystring';
import { decodeHTML } from 'entities';
import { parse as parseHost } from 'tldts';
import { inert } from './chat/inert.js';
import type { Webhook } from './webhook.js';

export const MASK = '***';
const MAX_EXCERPT_CHARS = 300;
/** From this length, a word that is part of another is no coincidence. */
const MIN_PART_CHARS = 8;
const WORD = /[\p{L}\p{N}]+/gu;
const MARKUP = /<(script|style)\b.*?(?:<\/\1>|$)|<[^<>]*>/gis;

const partsOf = (hostname: string) => parseHost(hostname, { validateHostname: false });

/** Some services put the whole secret of an address in its subdomain. */
export function maskedHostname({ hostname }: URL): string {
  const { domain, subdomain } = partsOf(hostname);
  return subdomain ? `${MASK}.${domain}` : hostname;
}

/** For those who could not have set the URL. */
export function publicUrl({ url: text }: Pick<Webhook, 'url'>): string {
  const url = new URL(text);
  return `${url.protocol}//${maskedHostname(url)}${url.port && `:${url.port}`}/${MASK}`;
}

/** For those who could. */
export function adminUrl(webhook: Pick<Webhook, 'url' | 'urlIsSecret'>): string {
  const url = new URL(webhook.url);
  if (webhook.urlIsSecret) return `${url.origin}/${MASK}`;
  if (!url.username && !url.password) return webhook.url;
  url[url.password ? 'password' : 'username'] = MASK;
  return url.href;
}

/** The parts of a URL that may be secrets, and its credentials as HTTP and SMTP send them. */
export function secretsInUrl(url: URL): string[] {
  const [user, password] = [percentDecode(url.username), percentDecode(url.password)];
  const logins = user || password ? [`${user}:${password}`, `\0${user}\0${password}`, user, password] : [];
  return [
    ...logins.flatMap((login) => [login, Buffer.from(login).toString('base64')]),
    partsOf(url.hostname).subdomain ?? '',
    url.pathname,
    ...[...url.searchParams].map(([name, value]) => value || name),
  ];
}

/** Undoes the escapes of JSON, HTML and URLs, under which a secret could be quoted. */
function unescaped(text: string): string {
  const fromJson = text
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nrt]/g, ' ');
  return decodeHTML(fromJson).replace(/(?:%[\da-f]{2})+/gi, (run) => percentDecode(run));
}

function overlap(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < MIN_PART_CHARS) return a === b;
  const [one, other] = [a.toLowerCase(), b.toLowerCase()];
  return one.includes(other) || other.includes(one);
}

/** The start of a receiver's answer as one inert line, without any word of the secrets. Null if it is empty. */
export function excerptOf(body: string, secrets: string[]): string | null {
  const secretWords = secrets.flatMap((secret) => `${secret} ${unescaped(secret)}`.match(WORD) ?? []);
  const text = unescaped(/^\s*</.test(body) ? body.replace(MARKUP, ' ') : body)
    .replace(/\s+/g, ' ')
    .slice(0, MAX_EXCERPT_CHARS * 8)
    .replace(WORD, (word) => (secretWords.some((secret) => overlap(word, secret)) ? MASK : word))
    // The punctuation within a secret is part of it.
    .replace(/\*{3}(?:[^\p{L}\p{N}\s"]*\*{3})+/gu, MASK);
  return inert(text, MAX_EXCERPT_CHARS) || null;
}
