import type { z } from 'zod';
import { type Actor, permit, type Role } from './actor.js';
import { type Once, UNREPEATED } from './once.js';
import { ANY_REVISION, type Unchanged } from './revision.js';

type Shape = z.ZodType | undefined;
type Parsed<Of extends Shape> = Of extends z.ZodType ? z.output<Of> : unknown;

export interface Declaration<Of = Shape, Input = Shape, Options = Shape, Output = Shape> {
  /** The least role that may do it. */
  role: Role;
  /** What it acts on. The fields of this, of `input` and of `options` reach it as one object. */
  of?: Of;
  input?: Input;
  options?: Options;
  /** What a caller from outside is shown of its result. Any other field is left out. */
  output?: Output;
  /** It calls `unchanged` with the revision of what it changes. */
  isConditional?: true;
}

/** A use case. Whoever calls it, the actor's permission is checked here. */
export function action<
  Of extends Shape = undefined,
  Input extends Shape = undefined,
  Options extends Shape = undefined,
  Output extends Shape = undefined,
  Result extends Parsed<Output> = Parsed<Output>,
>(
  declaration: Declaration<Of, Input, Options, Output>,
  run: (
    actor: Actor,
    input: Parsed<Of> & Parsed<Input> & Parsed<Options>,
    once: Once,
    unchanged: Unchanged,
  ) => Promise<Result>,
) {
  async function act(
    actor: Actor,
    input: Parameters<typeof run>[1],
    once = UNREPEATED,
    unchanged = ANY_REVISION,
  ) {
    permit(actor, declaration.role);
    return run(actor, input, once, unchanged);
  }
  return Object.assign(act, declaration);
}
