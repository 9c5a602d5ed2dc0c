import { keyFor } from '../../../libs/client/keys.js';
import { currentToken, endSession } from './session.js';

const UNDER_WAY_PAUSE_MS = 1000;

export type Params = Record<string, string | number | boolean | null | undefined>;

export interface Problem {
  status: number;
  detail: string;
  errors?: { field: string; message: string }[];
  retryAfter?: string | null;
}

export class ApiError extends Error {
  /** 0 if no answer came. */
  readonly status: number;
  /** The same request, sent before, has not ended yet. */
  readonly isUnderWay: boolean;
  readonly fields: NonNullable<Problem['errors']>;

  constructor({ status, detail, errors = [], retryAfter }: Problem) {
    super(detail);
    this.status = status;
    this.isUnderWay = status === 409 && !!retryAfter;
    this.fields = errors;
  }
}

export function withParams(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== null);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${query}` : path;
}

/** Returns a successful response, and throws any other as an `ApiError`. */
export async function fetchOk(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: Error) => {
    if (error.name === 'AbortError') throw error;
    throw new ApiError({ status: 0, detail: 'pricewatch does not answer. Is it running?' });
  });
  if (response.ok) return response;
  const { status, headers } = response;
  // A proxy in front of the service words its errors in its own way.
  const isProblem = headers.get('content-type')?.startsWith('application/problem+json');
  throw new ApiError(
    isProblem
      ? { ...(await response.json()), retryAfter: headers.get('retry-after') }
      : { status, detail: `The server answered HTTP ${status}.` },
  );
}

export async function fetchApi(path: string, init: RequestInit = {}): Promise<Response> {
  const token = currentToken();
  try {
    return await fetchOk(`/v1${path}`, {
      ...init,
      headers: { ...init.headers, authorization: `Bearer ${token}` },
    });
  } catch (error) {
    if (error instanceof ApiError && error.status === 401 && token && token === currentToken())
      endSession(error.message);
    throw error;
  }
}

export const asJson = (method: string, body: object) => ({
  method,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

export async function get<T>(path: string, params?: Params, signal?: AbortSignal): Promise<T> {
  return (await fetchApi(withParams(path, params), { signal })).json();
}

/** A POST that takes effect once, however often it is sent before its outcome is known. */
export async function postOnce<T>(path: string, body: object): Promise<{ status: number; answer: T }> {
  const init = asJson('POST', body);
  const { key, settle } = keyFor(`${path} ${init.body}`);
  for (;;) {
    try {
      const response = await fetchApi(path, {
        ...init,
        headers: { ...init.headers, 'idempotency-key': key },
      });
      const answer = await response.json();
      settle();
      return { status: response.status, answer };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.isUnderWay) {
        if (error.status >= 400 && error.status < 500) settle();
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, UNDER_WAY_PAUSE_MS));
    }
  }
}

export const post = async <T>(path: string, body: object = {}) => (await postOnce<T>(path, body)).answer;

export async function put<T>(path: string, body: object): Promise<T> {
  return (await fetchApi(path, asJson('PUT', body))).json();
}

export async function patch<T>(path: string, body: object): Promise<T> {
  return (await fetchApi(path, asJson('PATCH', body))).json();
}

export async function remove(path: string): Promise<void> {
  await fetchApi(path, { method: 'DELETE' });
}
