import type { Listed, Paging } from '#base/paging';
import type { Owner, Person } from './person.js';
import type { Token } from './token.js';
import type { Trail } from './trail.js';

/** A signed-in browser, or a sign-in link that has not been used yet. */
export interface StoredSession {
  /** Stands for its secret, which is itself never stored. */
  id: string;
  by: 'link' | 'token' | 'provider';
  /** Of the token whose role it has; null for the admin token and for a person. */
  tokenHash: string | null;
  /** Who has signed in at the provider. */
  owner?: Owner;
  expiresAt: Date;
}

export interface AccessStore {
  audit: Trail;
  now(): Date;
  isUp(): boolean;
  /** Of the database. */
  name: string;
  watchlists: { get(id: string): Promise<unknown> };
  people: {
    /** False if its key is taken. */
    insert(person: Person): Promise<boolean>;
    get(id: string): Promise<Person | null>;
    withKey(key: string): Promise<Person | null>;
    withEmail(email: string): Promise<Person[]>;
    list(areRemoved: boolean, paging: Paging): Promise<Listed<Person>>;
    /** False if the stored one has another version, or the key is taken. */
    replace(person: Person): Promise<boolean>;
    /** False if the stored one has another version. */
    drop(person: Person): Promise<boolean>;
  };
  tokens: {
    insert(token: Token): Promise<unknown>;
    get(id: string): Promise<Token | null>;
    withHash(hash: string): Promise<Token | null>;
    list(paging: Paging): Promise<Listed<Token>>;
    /** False if there was none. */
    remove(id: string): Promise<boolean>;
    /** Removes those of a person's earlier terms. */
    removeBefore(owner: Owner): Promise<unknown>;
    noteUse(token: Token, at: Date): Promise<unknown>;
  };
  sessions: {
    insert(session: StoredSession): Promise<unknown>;
    get(id: string): Promise<StoredSession | null>;
    /** Removes it. Of several callers, one gets it. */
    take(id: string): Promise<StoredSession | null>;
  };
  keyedRequests: {
    /** Gives the request to this try, unless another has answered it or is at work on it. */
    claim(
      id: string,
      fingerprint: string,
    ): Promise<
      | RequestLease
      | { state: 'answered'; reply: Buffer }
      | { state: 'other-request' }
      | { state: 'under-way' }
    >;
  };
}

export interface RequestLease {
  state: 'mine';
  /** The id of the first thing that the request creates, whichever try does so. */
  firstId: string;
  /** Goes into a secret that it makes, so that nothing can make that again once the record has expired. */
  salt: string;
  startedAt: Date;
  isRepeat: boolean;
  renew(): Promise<void>;
  release(): Promise<void>;
  answer(reply: Buffer): Promise<void>;
}
