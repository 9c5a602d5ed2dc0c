import { ApiError, createClient, succeeded } from '#client';
import { api } from './api.js';
import { currentToken, endSession, ownTokenId, startSession } from './session.js';

/** Keeps the token only if the API accepts it. */
export async function signInByToken(token: string): Promise<void> {
  // Other characters cannot stand in a header, and the failure would look like an outage.
  if (!/^[ -~]+$/.test(token)) throw new ApiError(401, 'That is not a token.');
  await createClient({ send: (path, request) => fetch(path, request), token: () => token }).listWatchlists({
    limit: 1,
  });
  startSession(token);
}

async function signInByCode(code: string): Promise<void> {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ code }),
  };
  const { token, id } = await (await succeeded(fetch('/sign-in', request))).json();
  startSession(token, id);
}

/** Acts on `#token=…` or `#code=…`, after taking it out of the address. */
export async function signInByLink(): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [token, code] = [fragment.get('token'), fragment.get('code')];
  if (!token && !code) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    if (token) await signInByToken(token);
    else if (code) await signInByCode(code);
  } catch (error) {
    // A second click on a used link must not end the session that the first began.
    if (!currentToken()) endSession((error as Error).message);
  }
}

/** A token that was made for this browser is revoked; a pasted one is only forgotten. */
export async function signOut(): Promise<void> {
  const id = ownTokenId();
  try {
    if (id) await api.revokeToken(id);
    endSession();
  } catch (error) {
    endSession(`You are signed out, but this browser's token was not revoked. ${(error as Error).message}`);
  }
}
