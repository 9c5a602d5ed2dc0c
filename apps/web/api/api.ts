import { createClient } from '#client';
import { underBase } from './base.js';
import { queryClient, SESSION } from './cache.js';

export const api = createClient({
  send: (path, request) => fetch(underBase(path), request),
  explain(error) {
    if (error.status === 401)
      void queryClient.invalidateQueries({ queryKey: SESSION }, { cancelRefetch: false });
    return error;
  },
});

/** A file is fetched and then handed to the browser, so that a failure can be told. */
export function download(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

/** A browser will not read a file that has changed since it was chosen, and sending it would fail like an outage. */
export async function unchanged(file: File): Promise<File> {
  try {
    await file.slice(0, 1).arrayBuffer();
    return file;
  } catch {
    throw new Error(`${file.name} has been changed or moved since you chose it. Choose it again.`);
  }
}
