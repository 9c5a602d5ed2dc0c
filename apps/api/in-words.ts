import type { z } from 'zod';

const UNITS: Record<string, string> = { string: 'character', array: 'item' };
const TYPES: Record<string, string> = {
  int: 'a whole number',
  array: 'a list',
  object: 'an object',
  boolean: 'true or false',
};

function limitInWords(origin: string, bound: string, limit: number | bigint): string {
  const unit = UNITS[origin];
  const count = limit.toLocaleString('en');
  return unit ? `must have ${bound} ${count} ${unit}${limit === 1 ? '' : 's'}` : `must be ${bound} ${count}`;
}

/** Says what a shape has no message of its own for, in words that go on from the field's name. */
export const inWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'too_big':
      return limitInWords(issue.origin, issue.inclusive ? 'at most' : 'under', issue.maximum);
    case 'too_small':
      return limitInWords(issue.origin, issue.inclusive ? 'at least' : 'above', issue.minimum);
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    default:
      return undefined;
  }
};
