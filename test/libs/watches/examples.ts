import { parseSchedule } from '#schedule';
import { applyReading, newWatch } from '#watches';

export const MINUTE = 60_000;
export const URL = 'https://shop.example/cake';

/** A time, in minutes since the watch was made. */
export const at = (minutes) => new Date(Date.parse('2027-01-04T09:00:00Z') + minutes * MINUTE);

export function listOf(settings = {}, schedule = { every: '1h' }) {
  const list = {
    id: 'list',
    name: 'Cakes',
    currency: 'USD',
    alert: null,
    events: [],
    paused: false,
    createdAt: at(0),
  };
  return { ...list, ...parseSchedule(schedule, MINUTE, at(0)), ...settings };
}

export const watchOf = (request = {}, list = listOf()) =>
  newWatch('cake', { url: URL, ...request }, list, at(0));

const NOTHING = { regularPrice: null, sku: null, gtin: null, image: null, reason: null, confirmed: false };

export function priced(minutes, price, details = {}) {
  const offer = { price, currency: 'USD', availability: 'InStock', title: 'Lemon cake' };
  return { ...NOTHING, ...offer, status: 'ok', tier: 'scratch', observedAt: at(minutes), ...details };
}

export function failed(minutes, status) {
  const offer = { price: null, currency: null, availability: null, title: null };
  return { ...NOTHING, ...offer, status, reason: 'The shop said no.', tier: null, observedAt: at(minutes) };
}

/** Applies each reading one second after its request started. */
export function afterReadings(readings, watch = watchOf(), list = listOf()) {
  return readings.reduce(
    (current, reading) =>
      applyReading(current, list, reading, new Date(+reading.observedAt + 1000)) ?? current,
    watch,
  );
}

export const eventsOf = (watch) => watch.outbox.flatMap(({ events }) => events);
export const historyOf = (watch) => watch.outbox.flatMap(({ history }) => history);
