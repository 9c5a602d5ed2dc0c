import type { Input } from '#client';
import type { Watch } from '../../api/types.js';

export type Example = Omit<Input<'teachWatch'>, 'scope'>;
export type FieldName = keyof NonNullable<Example['picks']>;

/** One click or entry, with the time of the watch's last lesson after it. */
export interface Said {
  field: FieldName;
  example: Example;
  at: string;
}

export const lastLessonAt = ({ lessons }: Watch) => lessons.at(-1)?.at ?? '';

/** The last word on each field, but for what has been undone. */
export const standing = (all: Said[], watch: Watch): Said[] => [
  ...new Map(all.filter(({ at }) => at <= lastLessonAt(watch)).map((said) => [said.field, said])).values(),
];

export function joined(all: Said[]): Example {
  const examples = all.map(({ example }) => example);
  return Object.assign({}, ...examples, { picks: Object.assign({}, ...examples.map(({ picks }) => picks)) });
}
