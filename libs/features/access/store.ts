import type { Listed, Paging } from '#base/paging';
import type { Token } from './token.js';

/** A signed-in browser, or a sign-in link that has not been used yet. */
export interface StoredSession {
  /** Stands for its secret, which is itself never stored. */
  id: string;
  by: 'link' | 'token';
  /** Of the token whose role it has; null for the admin token. */
  tokenHash: string | null;
  expiresAt: Date;
}

export interface AccessStore {
  now(): Date;
  isUp(): boolean;
  tokens: {
    insert(token: Token): Promise<unknown>;
    withHash(hash: string): Promise<Token | null>;
    list(paging: Paging): Promise<Listed<Token>>;
    /** False if there was none. */
    remove(id: string): Promise<boolean>;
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
