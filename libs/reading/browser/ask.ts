import type { DataAnswer, DataRequest } from '#reading/replay';
import { CACHE_BUSTER, type Network, type Way } from './traffic.js';

/** Makes one of a page's data requests without the page. */
export async function askFor(
  fetchPage: Network['fetchPage'],
  request: DataRequest,
  pageUrl: string,
  way: Way,
): Promise<DataAnswer & { startedAt: Date }> {
  const url = request.url.replace(CACHE_BUSTER, (old) =>
    String(old.includes('.') ? Math.random() : Date.now()).slice(0, old.length),
  );
  const script = { pageUrl: new URL(pageUrl), headers: request.headers };
  const result = await fetchPage(url, { ...way, script, form: request.body });
  const [status, text] = result.kind === 'page' ? [result.httpStatus, result.body.toString()] : [null, ''];
  return { request, status, text, atMs: Date.now(), startedAt: result.startedAt };
}
