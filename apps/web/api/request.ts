import { currentToken, endSession } from './session.js';

export type Params = Record<string, string | number | boolean | null | undefined>;

export interface Problem {
  status: number;
  detail: string;
  errors?: { field: string; message: string }[];
}

export class ApiError extends Error {
  /** 0 if no answer came. */
  readonly status: number;
  readonly fields: NonNullable<Problem['errors']>;

  constructor({ status, detail, errors = [] }: Problem) {
    super(detail);
    this.status = status;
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
    isProblem ? await response.json() : { status, detail: `The server answered HTTP ${status}.` },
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

export const asJson = (method: string, body: object): RequestInit => ({
  method,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

export async function get<T>(path: string, params?: Params, signal?: AbortSignal): Promise<T> {
  return (await fetchApi(withParams(path, params), { signal })).json();
}

export async function post<T>(path: string, body: object = {}): Promise<T> {
  return (await fetchApi(path, asJson('POST', body))).json();
}

export async function put<T>(path: string, body: object): Promise<T> {
  return (await fetchApi(path, asJson('PUT', body))).json();
}

export async function patch<T>(path: string, body: object): Promise<T> {
  return (await fetchApi(path, asJson('PATCH', body))).json();
}

export async function remove(path: string): Promise<void> {
  await fetchApi(path, { method: 'DELETE' });
}
