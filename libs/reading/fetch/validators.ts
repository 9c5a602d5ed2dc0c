import { headerOf, parseHttpDate, type ResponseHead } from './response-head.js';

export type Validators = { etag: string | null; lastModified: string | null };

/** Validators are stored and sent back; real ones are a few dozen characters. */
const MAX_VALIDATOR_LENGTH = 512;

export function validatorsOf(head: ResponseHead): Validators {
  const [etag = null, lastModified = null] = ['etag', 'last-modified']
    .map((name) => headerOf(head, name))
    .map((value) => (value && value.length <= MAX_VALIDATOR_LENGTH ? value : null));
  // A page served in the second of its last change may change again under the same date (RFC 9110,
  // 8.8.2.2), and every later check would then get a 304 for a price that it never saw.
  const isSettled = parseHttpDate(lastModified) < parseHttpDate(headerOf(head, 'date'));
  return { etag, lastModified: isSettled ? lastModified : null };
}

/** An ETag goes alone: it follows the content, where a date may follow only the page's template. */
export function conditionalHeaders(validators: Validators | undefined): Record<string, string> | null {
  if (validators?.etag) return { 'if-none-match': validators.etag };
  return validators?.lastModified ? { 'if-modified-since': validators.lastModified } : null;
}
