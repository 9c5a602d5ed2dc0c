import type { RequestListener } from 'node:http';
import { dayOf, type RateDay } from '#features/comparison';
import { DAYS, poundsOn } from './catalogue.js';

const WEEKEND = [0, 6];

/** Made-up rates for each working day of the demo's past, and of the week before it. */
export const rateDaysUntil = (now: Date): RateDay[] =>
  Array.from({ length: DAYS + 7 }, (_, age) => dayOf(now, age))
    .filter((day) => !WEEKEND.includes(new Date(day).getUTCDay()))
    .map((day) => ({ day, perEuro: { GBP: poundsOn(day) } }));

/** Answers as the European Central Bank does. */
export const serveRates: RequestListener = (_, response) => {
  const days = rateDaysUntil(new Date()).map(
    ({ day, perEuro }) => `<Cube time="${day}"><Cube currency="GBP" rate="${perEuro.GBP}"/></Cube>`,
  );
  response
    .writeHead(200, { 'content-type': 'text/xml' })
    .end(`<Envelope><Cube>${days.join('')}</Cube></Envelope>`);
};
