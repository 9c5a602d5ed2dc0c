import { hash } from 'node:crypto';
import type { Actor, Once, Trail } from '#features/access';

/** Their names say that they change nothing, so they are spared the cost of being followed. */
const ONLY_LOOKS = /^(?:get|list|export|explain|read|preview)[A-Z]|^ask$/;

type Act = (actor: Actor, input: unknown, once?: Once, ...more: unknown[]) => Promise<unknown>;

/** The same actions, each of which is a deed of its actor. */
export function audited<Actions extends object>(actions: Actions, store: { audit: Trail }): Actions {
  function recorded(action: string, act: Act): Act {
    const recording: Act = (actor, input, once, ...more) => {
      const { startedAt } = once ?? {};
      const key = once && startedAt ? hash('sha256', once.secret()) : undefined;
      return store.audit.during({ author: actor, action, startedAt, key }, () =>
        act(actor, input, once, ...more),
      );
    };
    return Object.assign(recording, act);
  }
  return Object.fromEntries(
    Object.entries(actions).map(([name, act]) => [name, ONLY_LOOKS.test(name) ? act : recorded(name, act)]),
  ) as Actions;
}
