export { action, type Declaration } from './action.js';
export { type Actor, holds, OWN_ACTOR, permit } from './actor.js';
export { type BeginKeyed, createBeginKeyed, type KeyedTry, type Once, REQUEST_LEASE_MS } from './once.js';
export { revision, type Unchanged, unchangedSince } from './revision.js';
export { createSignIn, type Session, type SignIn } from './sign-in.js';
export type { AccessStore, RequestLease, StoredSession } from './store.js';
export { hashToken, newToken, type Token } from './token.js';
export { createTokenActions } from './token-actions.js';
export type { Author, Change, Deed, Touch, Trail } from './trail.js';
