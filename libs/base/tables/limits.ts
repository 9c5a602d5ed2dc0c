import { Refusal, type RefusalKind } from '#base/refusal';

export const MAX_FILE_BYTES = 50 * 2 ** 20;
export const MAX_UNPACKED_BYTES = 150 * 2 ** 20;
export const MAX_ROWS = 200_000;
export const MAX_COLUMNS = 500;

/** How far down a header is looked for. */
export const HEAD_ROWS = 50;

/** What is wrong with a file as a whole, in words for whoever sent it. */
export class SheetError extends Refusal {
  constructor(message: string, kind: RefusalKind = 'unusable') {
    super(kind, message);
  }
}

export function overLimit(limit: number, unit: string): SheetError {
  return new SheetError(
    `The file is over the limit of ${limit.toLocaleString('en')} ${unit}. Split it.`,
    'too-large',
  );
}
