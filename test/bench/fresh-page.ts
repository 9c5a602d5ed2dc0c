import { randomBytes, randomInt } from 'node:crypto';
import { TOKEN_IN_SCRIPT, TOKEN_IN_TAG } from '../eval/changes.js';

const FRESH = {
  token: () => randomBytes(24).toString('base64'),
  id: () => randomBytes(16).toString('hex'),
  seconds: () => `${Math.floor(Date.now() / 1000)}`,
  minute: () => new Date().toISOString().slice(0, 19),
  duration: () => `${randomInt(5, 1500)}`,
};
const blank = (kind: keyof typeof FRESH) => `\0${kind}\0`;
const BLANK = new RegExp(`\0(${Object.keys(FRESH).join('|')})\0`);

const CLOCK_KEY = String.raw`(?<=(?:time|timestamp|now|\bts)["']? ?[:=] ?["']?)`;
const SECONDS = String.raw`1[5-7]\d{8}(?=(?:\d{3})?\b)`;
const MINUTE = String.raw`20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d`;

const withBlankTimes = (text: string, before: string) =>
  text
    .replace(new RegExp(before + SECONDS, 'gi'), blank('seconds'))
    .replace(new RegExp(before + MINUTE, 'gi'), blank('minute'));

/**
 * Returns a function that renders a saved page as its shop would for one more request. The tokens and clock
 * readings that the page has are renewed, and every page also gets those of a usual framework.
 */
export function freshPageOf(bytes: Buffer): () => Buffer {
  const head = `<meta name="csrf-token" content="${blank('token')}"><script>window.request={"requestId":"${blank('id')}","renderedAt":${blank('seconds')},"queueTime":${blank('duration')}}</script>`;
  const parts = bytes
    .toString('latin1')
    .replace(TOKEN_IN_TAG, `$1${blank('token')}`)
    .replace(TOKEN_IN_SCRIPT, `$1${blank('id')}`)
    .replace(
      /<(script|style)\b.*?<\/\1>|<!--.*?-->|<form\b[^<>]*\smethod="post"[^<>]*>|<\/head>/gis,
      (found) => {
        if (found.startsWith('<!--')) return withBlankTimes(found, '\\b');
        if (/^<form/i.test(found))
          return `${found}<input type="hidden" name="_token" value="${blank('token')}">`;
        if (/^<\/head/i.test(found)) return head + found;
        return withBlankTimes(found, CLOCK_KEY).replace(
          /^<script(?![^>]*\snonce=)/,
          `$& nonce="${blank('id')}"`,
        );
      },
    )
    .concat(`<!-- Rendered ${blank('minute')} in ${blank('duration')} ms -->`)
    .split(BLANK);
  return () => {
    const values = Object.fromEntries(Object.entries(FRESH).map(([kind, make]) => [kind, make()]));
    return Buffer.from(parts.map((part, at) => (at % 2 ? values[part] : part)).join(''), 'latin1');
  };
}
