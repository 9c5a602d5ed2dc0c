import type { FieldError } from '#base/refusal';

/** A problem that the service answered with, or why it gave no answer. */
export class ApiError extends Error {
  constructor(
    /** 0 if no answer came. */
    readonly status: number,
    detail: string,
    /** `isForeign`: something else answered, such as a proxy. `isUnderWay`: the same request, sent before, has not ended yet. */
    readonly about: { errors?: FieldError[]; isForeign?: boolean; isUnderWay?: boolean; cause?: Error } = {},
  ) {
    super(detail);
  }
}

export const foreign = (status: number) =>
  new ApiError(status, `The server answered HTTP ${status}.`, { isForeign: true });

/** The response, if it is a success of the service. */
export async function succeeded(sending: Promise<Response>): Promise<Response> {
  const response = await sending.catch((cause: Error) => {
    throw cause.name === 'AbortError'
      ? cause
      : new ApiError(0, 'pricewatch does not answer. Is it running?', { cause });
  });
  const { ok, status, headers } = response;
  const type = headers.get('content-type') ?? '';
  if (ok && !type.includes('html')) return response;
  if (!type.startsWith('application/problem+json')) throw foreign(status);
  const { detail, errors } = (await response.json()) as { detail: string; errors?: FieldError[] };
  throw new ApiError(status, detail, { errors, isUnderWay: status === 409 && headers.has('retry-after') });
}
