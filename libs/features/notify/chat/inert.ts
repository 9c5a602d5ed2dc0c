const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Someone else's text as one short line in which no service finds a mention, a link or a template.
 * Chat clients and mail readers make links of whatever looks like an address, with no way to escape one.
 */
export function inert(text: string, maxChars: number): string {
  const line = text
    .slice(0, maxChars * 8)
    .replace(/[\p{Bidi_Control}\p{Cs}]/gu, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();
  const chars = [...line];
  return (chars.length > maxChars ? `${chars.slice(0, maxChars - 1).join('')}…` : line)
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/@|:(?=\S)|[.。](?=\p{L}{2}|\d+\.\d)|\](?=\()|\{(?=\{)/gu, `$&${ZERO_WIDTH_SPACE}`);
}
