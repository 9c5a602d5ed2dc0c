import type { Rendering } from '#reading/browser';
import {
  type DataAnswer,
  type DataRequest,
  markPrices,
  type PricePlace,
  placesOfPrice,
  type Replay,
  replayOf,
  requestsToReplay,
  templateOf,
} from '#reading/replay';

/** Where an earlier rendering, of this page or of another of the shop's, has shown the price to come from. */
type Precedent = Pick<Replay, 'requests' | 'price' | 'noise'>;

interface Lesson {
  pageUrl: string;
  rendering: Rendering;
  price: string;
  precedents: Precedent[];
  /** The price that the page shows if its data requests are answered with these texts. */
  priceWith(texts: string[]): Promise<string | null>;
  ask(requests: DataRequest[]): Promise<DataAnswer[]>;
}

const withoutCookie = ({ headers: { cookie, ...headers }, ...request }: DataRequest) => ({
  ...request,
  headers,
});

function precedentOf({ index, path, notation }: PricePlace, { rendering, pageUrl, precedents }: Lesson) {
  const request = rendering.answers[index]?.request;
  const { url, body } = request ? templateOf(request, pageUrl) : { url: '', body: '' };
  return precedents.find(
    ({ requests: [template], price }) =>
      template?.url === url &&
      template.body === body &&
      price.path === inFirst(path) &&
      price.notation === notation,
  );
}

/** The carrier of the price is the first of a replay's requests. */
const inFirst = (path: string) => path.replace(/^\$\[\d+\]/, '$[0]');

/** That an answer has the price proves nothing. The page must show another price if that place has one. */
async function provenPlace(places: PricePlace[], lesson: Lesson): Promise<PricePlace | null> {
  const { rendering, price, priceWith } = lesson;
  const known = places.find((place) => precedentOf(place, lesson));
  if (known || places.length === 0) return known ?? null;
  const { texts, placeOf } = markPrices(rendering.answers, places, price);
  const shown = await priceWith(texts);
  return shown ? placeOf(shown) : null;
}

/** Finds the requests that can stand for a rendered page, and tries them alone. Null if there are none. */
export async function learnReplay(lesson: Lesson): Promise<{ replay: Replay; answers: DataAnswer[] } | null> {
  const { rendering, pageUrl, price, ask } = lesson;
  // A socket may bring the next price, whatever has brought this one.
  if (/pri[cx]|preis|stock/i.test(rendering.heard)) return null;
  const place = await provenPlace(placesOfPrice(rendering.answers, price), lesson);
  const carrier = place && rendering.answers[place.index];
  const answers = carrier && requestsToReplay(rendering.answers, carrier, pageUrl);
  if (!place || !answers || answers.some(({ status }) => status === null)) return null;

  const where = { path: inFirst(place.path), kind: inFirst(place.kind), notation: place.notation };
  const noise = precedentOf(place, lesson)?.noise ?? [];
  const sent = answers.map(({ request }) => request);
  // As a new visitor if that will do, since a session may keep the price at which it began.
  const ways = [sent.map(withoutCookie), ...(sent.some(({ headers }) => headers.cookie) ? [sent] : [])];
  for (const requests of ways) {
    const again = await ask(requests);
    const replay = replayOf([answers, again], where, noise);
    if (replay) return { replay, answers: again };
  }
  return null;
}
