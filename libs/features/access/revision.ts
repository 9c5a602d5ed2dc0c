import { z } from 'zod';
import { Refusal } from '#base/refusal';

export const revision = z
  .number()
  .describe(
    'Rises with each edit, and not with a check. Send it in quotes as `If-Match`, to overwrite nobody.',
  );

/** Throws unless the caller has seen this revision, or asks for none. Call it inside the version-checked write. */
export type Unchanged = (revision: number) => void;

export const ANY_REVISION: Unchanged = () => undefined;

export const unchangedSince =
  (seen: string[]): Unchanged =>
  (current) => {
    if (!seen.includes(String(current)))
      throw new Refusal(
        'outdated',
        'This has been changed meanwhile, so nothing was done. Look at it again.',
      );
  };
