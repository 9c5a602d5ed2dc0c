import { decodeHTMLAttribute } from 'entities';

/**
 * A slot is a place in the source whose content, up to its terminator, has no effect on how the rest parses:
 * the value of a quoted attribute, a comment, the code of a script.
 */
export const SLOT_KINDS = ['"', "'", 'comment', 'script'] as const;
export type SlotKind = (typeof SLOT_KINDS)[number];

export const END_OF_SCRIPT = /<\/script[\t\n\f\r >]/gi;
// A value stops being a slot at an angle bracket, for the search for scripts takes no notice of quotes.
const ENDS: Record<SlotKind, RegExp> = {
  '"': /["<>]/g,
  "'": /['<>]/g,
  comment: /-->/g,
  script: END_OF_SCRIPT,
};

/** Where the content that starts at `start` ends. */
export function endOfSlot(html: string, kind: SlotKind, start: number): number {
  const end = ENDS[kind];
  // The dashes that open a comment can also close it, as in `<!-->`.
  end.lastIndex = kind === 'comment' ? start - '--'.length : start;
  return end.exec(html)?.index ?? html.length;
}

/** Whether an attribute's value is JSON that may hold a price. */
export function isPriceData(value: string): boolean {
  return value.startsWith('{') && /price\w{0,100}["']\s*:/i.test(value);
}

/** As `isPriceData`, for a value whose character references are still written out. */
export function isWrittenPriceData(written: string): boolean {
  return (written[0] === '{' || written[0] === '&') && isPriceData(decodeHTMLAttribute(written));
}

const TOKEN_KEY = 'nonce|token|csrf|form_?key|(?:request|req|trace|session|build|correlation)_?id';
const TIME_KEY = 'time|timestamp|now|date|date(?:Created|Modified|Published)|(?:ed|expires)_?(?:at|on)';
const QUOTE = String.raw`\\?["']`;
const TOKEN = String.raw`${QUOTE}(?:[\w+/=.:-]|\\/){1,2000}${QUOTE}`;
const TIME = String.raw`\d{10,16}(?![\d.])|${QUOTE}(?:\d{10,16}|\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]{5,24})?)${QUOTE}`;
const after = (key: string) => `(?<=(?:${key})(?:${QUOTE})? ?:) ?`;
// It starts at the colon and looks back for the key, which is faster than trying the keys everywhere.
const STAMP = new RegExp(`:(?:${after(TOKEN_KEY)}${TOKEN}|${after(TIME_KEY)}(?:${TIME}))`, 'gi');

// Shops write a price's last day anew at each request, some with the time of day.
const TIME_OF_LAST_DAY = /(Until\\?": ?\\?"\d{4}-\d\d-\d\d)[T ][\d:.+Z-]{5,24}/g;

/** A script with zero for the values of keys such as `nonce` and `updated_at`, which never describe an offer. */
export function withoutStamps(code: string): string {
  return code.replace(STAMP, ':0').replace(TIME_OF_LAST_DAY, '$1');
}
