import { z } from 'zod';

/** Each field's shape, with the value that it has until a user sets it. */
type Declared = Record<string, z.ZodDefault<z.ZodType>>;
type Inner<Field> = Field extends z.ZodDefault<infer Shape> ? Shape : never;

export const orNull = <Shape extends z.ZodType>(shape: Shape) => shape.nullable().default(null);

/** A reply shows what is stored, also if today's limits would refuse it. */
function withoutLimits(shape: z.ZodType): z.ZodType {
  if (shape instanceof z.ZodNullable) return withoutLimits(shape.unwrap() as z.ZodType).nullable();
  if (shape instanceof z.ZodArray) return z.array(withoutLimits(shape.element as z.ZodType));
  return shape instanceof z.ZodString ? z.string() : shape;
}

/** From one declaration of what users set on an entity: the fields of its requests and replies, and its defaults. */
export function declareSettings<Fields extends Declared>(fields: Fields) {
  const each = (derive: (shape: z.ZodType) => z.ZodType) =>
    Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [name, derive(field.unwrap()).meta(field.meta() ?? {})]),
    );
  return {
    fields,
    request: each((shape) => shape.optional()) as {
      [Name in keyof Fields]: z.ZodOptional<Inner<Fields[Name]>>;
    },
    reply: each(withoutLimits) as { [Name in keyof Fields]: Inner<Fields[Name]> },
    defaults: z.object(fields).parse({}) as { [Name in keyof Fields]: z.output<Fields[Name]> },
  };
}

/** Drops the fields that a caller left out. */
export function given<T extends object>(fields: T) {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as {
    [Key in keyof T]?: Exclude<T[Key], undefined>;
  };
}
