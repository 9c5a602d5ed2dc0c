import { createClient } from '#client';
import { currentToken, endSession } from './session.js';

export const api = createClient({
  send: (path, request) => fetch(path, request),
  token: currentToken,
  explain(error, token) {
    if (error.status === 401 && token && token === currentToken()) endSession(error.message);
    return error;
  },
});

/** A plain link could not carry the token, so a file is fetched and then handed to the browser. */
export function download(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
