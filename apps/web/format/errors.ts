import { ApiError } from '#client';

/** How a complaint begins that needs its field's name before it. */
const PREDICATE = /^(?:must|is|are|has|needs?|cannot|could|stands|belongs)\b/;

export const sentenceOf = (words: string) =>
  `${words.charAt(0).toUpperCase()}${words.slice(1)}${/[.!?]$/.test(words) ? '' : '.'}`;

/** `alert.dropAmount` is "the drop amount", and `productIds[2]` "the product". */
function nameOf(field: string): string {
  const last =
    field
      .replace(/\[\d+\]/g, '')
      .split('.')
      .at(-1) ?? '';
  return `the ${last.replace(/Ids?$/, '').replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}`;
}

/** An error for a person, who has not seen the API's names of the fields. */
export function explain(error: Error): string {
  const complaints = error instanceof ApiError && error.about.errors;
  if (!complaints) return error.message;
  return complaints
    .map(({ field, message }) =>
      sentenceOf(PREDICATE.test(message) ? `${nameOf(field)} ${message}` : message),
    )
    .join(' ');
}
