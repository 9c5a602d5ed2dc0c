import { decodeHTMLAttribute } from 'entities';
import type { Span } from './element.js';

/**
 * A slot is a place in the source whose content, up to its terminator, has no effect on how the rest parses:
 * the value of a quoted attribute, a comment, the code of a script.
 */
export const SLOT_KINDS = ['"', "'", 'comment', 'script'] as const;
export type SlotKind = (typeof SLOT_KINDS)[number];

export const END_OF_SCRIPT = /<\/script[\t\n\f\r >]/gi;

/** Whether an attribute's value is JSON that may hold a price. */
export function isPriceData(value: string): boolean {
  return value.startsWith('{') && /price\w{0,100}["']\s*:/i.test(value);
}

/** As `isPriceData`, for a value whose character references are still written out. */
export function isWrittenPriceData(written: string): boolean {
  // Without the word, or a reference that could spell it, there is no need to decode.
  return (
    /^[{&]/.test(written) &&
    /price|&(?!quot;|amp;)/i.test(written) &&
    isPriceData(decodeHTMLAttribute(written))
  );
}

const TOKEN_KEY = 'nonce|token|csrf|form_?key|(?:request|req|trace|session|build|correlation)_?id';
const TIME_KEY = 'time|timestamp|now|date|date(?:Created|Modified|Published)|(?:ed|expires)_?(?:at|on)';
const QUOTE = String.raw`\\?["']`;
const TOKEN = String.raw`${QUOTE}(?:[\w+/=.:-]|\\/){1,2000}${QUOTE}`;
const TIME = String.raw`\d{10,16}(?![\d.])|${QUOTE}(?:\d{10,16}|\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]{5,24})?)${QUOTE}`;
const after = (key: string) => `(?<=(?:${key})(?:${QUOTE})? ?:) ?`;
// It starts at the colon and looks back for the key, which is faster than trying the keys everywhere.
const MEMBER = `:(?:${after(TOKEN_KEY)}${TOKEN}|${after(TIME_KEY)}(?:${TIME}))`;
// Only a token's length and first character tell it from the end of a string, as in `"?token="+id+"&"`.
const VARIABLE = String.raw`=(?<=(?:${TOKEN_KEY}) ?=) ?(?=${QUOTE}\w[^"']{7})${TOKEN}`;
const CLOCK = String.raw`=(?<=(?:time|timestamp|now) ?=) ?\d{10,16}(?![\d.])`;
const STAMP = new RegExp(`${MEMBER}|${VARIABLE}|${CLOCK}`, 'gi');

// Shops write a price's last day anew at each request, some with the time of day.
const TIME_OF_LAST_DAY = /(Until\\?": ?\\?"\d{4}-\d\d-\d\d)[T ][\d:.+Z-]{5,24}/g;

/** A script with zero for the values of keys such as `nonce` and `updated_at`, which never describe an offer. */
export function withoutStamps(code: string): string {
  return code.replace(STAMP, (stamp) => `${stamp[0]}0`).replace(TIME_OF_LAST_DAY, '$1');
}

/** Where the values stand that `withoutStamps` changes, without their quotes. */
export function stampsIn(code: string): Span[] {
  const stamps = [...code.matchAll(STAMP), ...code.matchAll(TIME_OF_LAST_DAY)].map(({ 0: text, index }) => ({
    start: index + (/^[^:=]*[:=] ?\\?["']?/.exec(text)?.[0].length ?? 0),
    end: index + text.replace(/["']$/, '').length,
  }));
  // Before a colon or an equals sign, a value could turn into the key of another stamp.
  return stamps
    .filter(({ end }) => !/^["']? ?[:=]/.test(code.slice(end, end + 3)))
    .sort((first, second) => first.start - second.start);
}
