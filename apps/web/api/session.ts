import { useSyncExternalStore } from 'react';

const TOKEN = 'pricewatch.token';
const TOKEN_ID = 'pricewatch.tokenId';
const CHANGED = 'pricewatch:session';

let notice: string | null = null;

export const currentToken = () => localStorage.getItem(TOKEN);

/** Known only of a token that a sign-in link made for this browser. */
export const ownTokenId = () => localStorage.getItem(TOKEN_ID);

export function startSession(token: string, id = ''): void {
  localStorage.setItem(TOKEN, token);
  localStorage.setItem(TOKEN_ID, id);
  notice = null;
  dispatchEvent(new Event(CHANGED));
}

/** `why` is shown on the sign-in screen. */
export function endSession(why: string | null = null): void {
  localStorage.removeItem(TOKEN);
  localStorage.removeItem(TOKEN_ID);
  notice = why;
  dispatchEvent(new Event(CHANGED));
}

function subscribe(listener: () => void) {
  // `storage` tells of the other tabs.
  const types = [CHANGED, 'storage'];
  for (const type of types) addEventListener(type, listener);
  return () => {
    for (const type of types) removeEventListener(type, listener);
  };
}

export const useToken = () => useSyncExternalStore(subscribe, currentToken);
export const useSignInNotice = () => useSyncExternalStore(subscribe, () => notice);
