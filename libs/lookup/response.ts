import type { Explanation, Offer } from '#extract';
import { failedReading, type Reading, type Status } from './reading.js';

/** A complete page. A 206 is only part of one, and a 202 is a bot wall's usual "come back". */
export function isWholePage(httpStatus: number): boolean {
  return httpStatus === 200 || httpStatus === 203;
}

function statusOfError(httpStatus: number, offer: Offer): Status {
  if (httpStatus === 404 || httpStatus === 410) return 'gone';
  if (offer.status === 'blocked' || [401, 403, 429, 451].includes(httpStatus)) return 'blocked';
  return 'unreachable';
}

/** What a response means. An error page never gives a price, whatever amounts it shows. */
export function readingOfResponse(
  httpStatus: number,
  { offer, explanation }: { offer: Offer; explanation: Pick<Explanation, 'reason'> },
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
    confirmed: false,
  };
}
