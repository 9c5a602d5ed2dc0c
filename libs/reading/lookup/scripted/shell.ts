import { withoutQuery } from '#base/urls';
import type { Rendering } from '#reading/browser';
import { failedReading, type PageOptions, type Reading, settlementOf } from '#reading/model';
import { bearsOnOffer, isWellAnswered, type Replay } from '#reading/replay';
import type { Recipe } from '../recipe.js';
import { type Download, pageOptionsOf, readingOfResponse } from '../response.js';
import type { ScratchResult } from '../visit.js';

const CODE =
  /<script(?![^>]{0,300}\btype=["']?(?:application\/(?:ld\+)?json|text\/(?:x-|template|html)))[\s>]/i;

/** Whether a page is to be rendered. A bot wall never is: to run its script would be to get around it. */
export function isShell(
  { offer, awaitsPrice, former }: Pick<ScratchResult, 'offer' | 'awaitsPrice' | 'former'>,
  bytes: Buffer,
  { browser, request }: Recipe,
): boolean {
  if (browser === 'never' || request.renderer || offer.status === 'blocked' || offer.status === 'gone')
    return false;
  // Rules from before an edit must be given the page that they read then.
  return (
    browser === 'always' || (!!(awaitsPrice || former?.awaitsPrice) && CODE.test(bytes.toString('latin1')))
  );
}

const ADVICE =
  'Its scripts may add the price, and no browser is set up to run them: install Chromium or Chrome, or name one in PRICEWATCH_BROWSER.';

export function withoutBrowser(plain: Reading): Reading {
  const reason = `${plain.reason ?? 'The page shows no price.'} ${ADVICE}`;
  return { ...(plain.status === 'ok' ? failedReading('no-price', '', plain.observedAt) : plain), reason };
}

/** A rendering as a page that can be read like any other. */
export function renderedPage(
  { html, url }: Pick<Rendering, 'html' | 'url'>,
  requestedUrl: string,
  startedAt: Date,
) {
  const options: PageOptions = pageOptionsOf(
    { url, contentType: 'text/html; charset=utf-8', startedAt },
    requestedUrl,
  );
  return { bytes: Buffer.from(html), options, observedAt: startedAt } satisfies Download;
}

/** What a rendering means, given what was read on it. */
export function readingOfRendering(
  { httpStatus, flaw, lack }: Rendering,
  result: Parameters<typeof readingOfResponse>[1],
  observedAt: Date,
): Reading {
  const reading = readingOfResponse(httpStatus, result, observedAt);
  // A page whose data did not come often says that there is no such product.
  const failure =
    reading.status === 'blocked' ? null : (flaw ?? (reading.status === 'no-price' ? lack : null));
  if (failure?.status === 'no-price') return { ...reading, reason: `${reading.reason} ${failure.reason}` };
  return failure ? failedReading(failure.status, failure.reason, observedAt) : reading;
}

/** The reading as a guess, unless a person has settled that for the shop. */
export function asUnfinished(reading: Reading, { guide }: Recipe): Reading {
  const { footing, doubts } = reading;
  const isSettled = !footing || guide.tuning.settled?.includes(settlementOf('unfinished', footing.form));
  return isSettled ? reading : { ...reading, doubts: [...doubts, 'unfinished'] };
}

/** Whether the shop has refused data that a buyer may get: as it refuses bots, or what it gave before. */
function isRefusedData({ answers }: Rendering, pageUrl: string, before: Replay | null): boolean {
  const given =
    before?.requests
      .filter((_, at) => (before.statuses[at] ?? 300) < 300)
      .map(({ url }) => withoutQuery(url)) ?? [];
  const hasCome = (url: string) =>
    answers.some((one) => withoutQuery(one.request.url) === withoutQuery(url) && isWellAnswered(one));
  return answers.some(
    ({ request, status }) =>
      !hasCome(request.url) &&
      (given.includes(withoutQuery(request.url)) ||
        ((status === 403 || status === 451) && bearsOnOffer(request, pageUrl))),
  );
}

/** The reading of a rendered page. It `isRead` unless a failure has taken the place of what the page shows. */
export function judgeRendering(
  rendering: Rendering,
  result: Parameters<typeof readingOfResponse>[1],
  { url, recipe }: { url: string; recipe: Recipe },
  observedAt: Date,
  before: Replay | null = null,
) {
  const shown = readingOfRendering(rendering, result, observedAt);
  const isRead = shown.status === result.offer.status;
  const isRefused = isRead && isRefusedData(rendering, url, before);
  return { reading: isRefused ? asUnfinished(shown, recipe) : shown, isRead, isRefused };
}

/** Whether the price in a page's markup stands, as a guess, after a rendering that has failed so. */
export const outlasts = (declared: Reading, failure: Reading) =>
  declared.status === 'ok' && failure.status !== 'gone';
