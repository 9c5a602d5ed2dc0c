import type { ImportResult } from '../../../libs/features/catalogue/actions.js';
import { ApiError, fetchApi, withParams } from './request.js';

export type { ImportResult };

export interface ImportRequest {
  file: File;
  mapping: Record<string, string | null>;
  /** Empty to let the file decide. */
  decimal: string;
  dryRun: boolean;
}

export interface Progress {
  done: number;
  total: number;
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
  if (rest) yield rest;
}

export async function importFile(
  watchlistId: string,
  { file, mapping, decimal, dryRun }: ImportRequest,
  onProgress: (progress: Progress) => void,
  signal?: AbortSignal,
): Promise<ImportResult> {
  const params = { dryRun, mapping: JSON.stringify(mapping), decimal: decimal || null };
  const response = await fetchApi(withParams(`/watchlists/${watchlistId}/import`, params), {
    method: 'POST',
    headers: { accept: 'application/x-ndjson', 'content-type': 'application/octet-stream' },
    body: file,
    signal,
  });
  for await (const line of linesOf(response)) {
    const message = JSON.parse(line);
    if (message.progress) onProgress(message.progress);
    else if (message.detail) throw new ApiError(message);
    else return message;
  }
  throw new Error('The import was cut short. Import the file again: nothing is added twice.');
}

/** A plain link could not carry the token, so the file is fetched and then handed to the browser. */
export async function download(path: string, fileName: string): Promise<void> {
  const href = URL.createObjectURL(await (await fetchApi(path)).blob());
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
