import { parseSchedule } from '#base/schedule';
import { ratesOf } from '#features/comparison';
import { NO_PROFILE, recipesOf } from '#features/shops';
import { applyReading, currentRecipe, isFlapping, newWatch, requestCheck } from '#features/watches';
import { emptyOffer } from '#reading/model';

export const MINUTE = 60_000;
export const URL = 'https://shop.example/cake';

/** A time, in minutes since the watch was made. */
export const at = (minutes) => new Date(Date.parse('2027-01-04T09:00:00Z') + minutes * MINUTE);

export function listOf(settings = {}, schedule = { every: '1h' }) {
  const list = {
    id: 'list',
    name: 'Cakes',
    currency: 'USD',
    market: null,
    alert: null,
    comparison: null,
    events: [],
    paused: false,
    createdAt: at(0),
  };
  return { ...list, ...parseSchedule(schedule, MINUTE, at(0)), ...settings };
}

/** What a position rests on, at a time in minutes. */
export const sceneOf = (watchlist, minutes, days = []) => ({
  watchlist,
  now: at(minutes),
  rates: ratesOf(days),
});

export const watchOf = (request = {}, list = listOf()) =>
  newWatch('cake', { url: URL, ...request }, list, at(0));

const NOTHING = { ...emptyOffer('ok'), reason: null };

export function priced(minutes, price, details = {}) {
  const offer = { price, currency: 'USD', availability: 'InStock', title: 'Lemon cake' };
  return { ...NOTHING, ...offer, status: 'ok', tier: 'scratch', observedAt: at(minutes), ...details };
}

export function failed(minutes, status) {
  const offer = { price: null, currency: null, availability: null, title: null };
  return { ...NOTHING, ...offer, status, reason: 'The shop said no.', tier: null, observedAt: at(minutes) };
}

export const wayOf = (watch, watchlist = listOf()) =>
  currentRecipe({ watch, watchlist }, recipesOf(NO_PROFILE)).way;

/** The watch after one check, which is stored a second after its request started. */
export const afterCheck = (watch, reading, list = listOf()) =>
  applyReading(watch, list, { way: wayOf(watch, list), ...reading }, new Date(+reading.observedAt + 1000)) ??
  watch;

/** The watch after a check-now at the reading's time. */
export const afterCheckNow = (watch, reading, list = listOf()) =>
  afterCheck(requestCheck(watch, list, reading.observedAt), reading, list);

/** Each reading holds for as many requests as it takes to be believed, which are a millisecond apart. */
export function afterReadings(readings, start = watchOf(), list = listOf()) {
  return readings.reduce((before, reading) => {
    const shifted = (ms) => ({ ...reading, observedAt: new Date(+reading.observedAt + ms) });
    const glimpsed = afterCheckNow(before, shifted(-1), list);
    const isNew = glimpsed.unconfirmed && reading.status === 'ok';
    let watch = isNew ? afterCheckNow(glimpsed, reading, list) : afterCheck(before, reading, list);
    const waits = () => isFlapping(watch.streak) || (watch.streak.readings === 1 && watch.recheckAt);
    for (let ms = 1; watch.status === 'ok' && waits(); ms++) watch = afterCheck(watch, shifted(ms), list);
    return watch;
  }, start);
}

export const eventsOf = (watch) => watch.outbox.flatMap(({ events }) => events);
export const historyOf = (watch) => watch.outbox.flatMap(({ history }) => history);
