import type { z } from 'zod';
import type { Actions } from '#actions';
import type { Listed } from '#base/paging';
import type { Session } from '#features/access';
import type { Operation, ROUTES } from './routes.js';

/** A value as it arrives in JSON. */
type Wire<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Wire<T[Key]> } : T;
type ShapeOf<Name extends Operation, Part extends 'input' | 'options' | 'output'> = NonNullable<
  Actions[Name][Part]
>;

/** In a query, any value is sent as its text, and null is left out. */
type Query<Shape> = { [Key in keyof z.input<Shape>]: z.input<Shape>[Key] | boolean | null };
type Subjects<Path> = Path extends `${string}:${infer Rest}` ? [string, ...Subjects<Rest>] : [];

export type Input<Name extends Operation> = (typeof ROUTES)[Name][0] extends 'GET'
  ? Query<ShapeOf<Name, 'input'>>
  : z.input<ShapeOf<Name, 'input'>>;
export type Options<Name extends Operation> = Query<ShapeOf<Name, 'options'>>;
export type Reply<Name extends Operation> = Wire<z.output<ShapeOf<Name, 'output'>>>;

/** The values for the path, then the input, then the options. */
export type Args<Name extends Operation> = [
  ...Subjects<(typeof ROUTES)[Name][1]>,
  ...([ShapeOf<Name, 'input'>] extends [never]
    ? []
    : object extends Input<Name>
      ? [input?: Input<Name>, options?: Options<Name>]
      : [input: Input<Name>, options?: Options<Name>]),
];

export type ListOperation = {
  [Name in Operation]: Reply<Name> extends Listed<unknown> ? Name : never;
}[Operation];
export type ItemOf<Name extends Operation> = Reply<Name> extends { items: (infer Item)[] } ? Item : never;

/** A browser's session, with the operations that its role may call. */
export type SignedIn = Wire<Session> & { may: Operation[] };
