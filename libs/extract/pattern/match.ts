import { digestOf, mask } from './noise.js';
import type { Pattern } from './pattern.js';

const MAX_TRIES = 50;

/** Whether the page still holds all that its last reading relied on. */
export function matchesPattern({ stretches, kept }: Pattern, page: Buffer): boolean {
  let from = 0;
  let tries = 0;
  for (const [anchor, maskedChars, digest] of stretches) {
    for (;;) {
      const at = page.indexOf(anchor, from, 'latin1');
      if (at < 0 || ++tries > stretches.length + MAX_TRIES) return false;
      from = at + 1;
      if (
        digestOf(
          mask(page.toString('latin1', at, at + maskedChars * 2 + 500), kept).slice(0, maskedChars),
        ) === digest
      )
        break;
    }
  }
  return stretches.length > 0;
}
