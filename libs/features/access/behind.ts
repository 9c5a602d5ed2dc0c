import { Refusal } from '#base/refusal';
import type { Actor } from './actor.js';
import type { AccessStore } from './store.js';
import type { Token } from './token.js';

/** The person behind an actor, and when its rights end. A token that it makes inherits both. */
export async function behind(
  { people, tokens }: Pick<AccessStore, 'people' | 'tokens'>,
  { kind, id }: Actor,
): Promise<Pick<Token, 'owner' | 'expiresAt'>> {
  if (id === null) return { owner: null, expiresAt: null };
  if (kind === 'person') {
    const person = await people.get(id);
    if (person && !person.removedAt) return { owner: { id, term: person.term }, expiresAt: null };
  } else {
    const token = await tokens.get(id);
    if (token) return token;
  }
  throw new Refusal('unauthenticated', 'Your access has just ended.');
}
