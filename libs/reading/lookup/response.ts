import type { FetchResult } from '#reading/fetch';
import {
  type Explanation,
  emptyOffer,
  failedReading,
  type Offer,
  type PageOptions,
  type Reading,
  type Status,
} from '#reading/model';

/** A complete page. A 206 is only part of one, and a 202 is a bot wall's usual "come back". */
export function isWholePage(httpStatus: number): boolean {
  return httpStatus === 200 || httpStatus === 203;
}

export function pageOptionsOf(
  page: { url: string; contentType: string | null; startedAt: Date },
  requestedUrl: string,
): PageOptions {
  return {
    url: page.url,
    requestedUrl,
    contentType: page.contentType ?? undefined,
    fetchedAt: page.startedAt,
  };
}

function statusOfError(httpStatus: number, offer: Offer): Status {
  if (httpStatus === 404 || httpStatus === 410) return 'gone';
  if (offer.status === 'blocked' || [401, 403, 429, 451].includes(httpStatus)) return 'blocked';
  return 'unreachable';
}

/** What a response means. An error page never gives a price, whatever amounts it shows. */
export function readingOfResponse(
  httpStatus: number,
  {
    offer,
    explanation,
    locating,
    footing,
  }: { offer: Offer; explanation: Pick<Explanation, 'reason'> } & Pick<Reading, 'locating' | 'footing'>,
  observedAt: Date,
): Reading {
  if (!isWholePage(httpStatus)) {
    return failedReading(
      statusOfError(httpStatus, offer),
      `The shop answered HTTP ${httpStatus}.`,
      observedAt,
    );
  }
  return {
    ...offer,
    reason: offer.status === 'ok' ? null : explanation.reason,
    observedAt,
    ...(locating && { locating }),
    ...(footing && { footing }),
  };
}

export interface Download {
  bytes: Uint8Array;
  options: PageOptions;
  observedAt: Date;
}

export function downloadOf(result: FetchResult, requestedUrl: string): Download | Reading {
  const observedAt = result.startedAt;
  if (result.kind === 'failed') return failedReading(result.status, result.reason, observedAt);
  if (result.kind === 'page' && isWholePage(result.httpStatus))
    return { bytes: result.body, options: pageOptionsOf(result, requestedUrl), observedAt };
  const unread = { offer: emptyOffer('no-price'), explanation: { reason: '' } };
  return readingOfResponse(result.kind === 'page' ? result.httpStatus : 304, unread, observedAt);
}
