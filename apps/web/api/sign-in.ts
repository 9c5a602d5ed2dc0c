import { ApiError, asJson, fetchOk, remove } from './request.js';
import { currentToken, endSession, ownTokenId, startSession } from './session.js';

/** Keeps the token only if the API accepts it. */
export async function signInByToken(token: string): Promise<void> {
  // Other characters cannot stand in a header, and the failure would look like an outage.
  if (!/^[ -~]+$/.test(token)) throw new ApiError({ status: 401, detail: 'That is not a token.' });
  await fetchOk('/v1/watchlists?limit=1', { headers: { authorization: `Bearer ${token}` } });
  startSession(token);
}

async function signInByCode(code: string): Promise<void> {
  const { token, id } = await (await fetchOk('/sign-in', asJson('POST', { code }))).json();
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
    if (id) await remove(`/tokens/${id}`);
    endSession();
  } catch (error) {
    endSession(`You are signed out, but this browser's token was not revoked. ${(error as Error).message}`);
  }
}
