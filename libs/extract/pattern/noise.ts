import { createHash } from 'node:crypto';

// What changes on every request without meaning anything. None of these can be a price.
const NOISE = new RegExp(
  [
    /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)?/, // A date.
    /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/, // A UUID.
    /\b1[5-9]\d{8}(?:\d{3})?\b/, // Seconds or milliseconds since 1970.
    /\b(?=[A-Za-z]{0,30}\d)(?=\d{0,30}[A-Za-z])[A-Za-z\d]{16,200}\b/, // A token or a hash.
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export function noiseIn(text: string): string[] {
  return text.match(NOISE) ?? [];
}

export function mask(text: string, kept: string[]): string {
  return text.replace(NOISE, (noise) => (kept.includes(noise) ? noise : '\0'));
}

export function digestOf(masked: string): string {
  return createHash('sha1').update(masked, 'latin1').digest('base64').slice(0, 12);
}
