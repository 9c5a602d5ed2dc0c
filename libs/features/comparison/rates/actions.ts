import { z } from 'zod';
import { text } from '#base/shapes';
import { action } from '#features/access';
import type { RateStore } from './store.js';

export const createRateActions = ({ store }: { store: RateStore }) => ({
  getRates: action(
    {
      role: 'read',
      output: z.object({
        day: text.describe('The newest that is stored. Null until a product has needed a rate.'),
        perEuro: z.record(z.string(), z.string()),
        fetchedAt: z.date().nullable().describe('When they were last asked for.'),
        error: text.describe('Why that gave none.'),
      }),
    },
    async () => {
      const [newest, last] = await Promise.all([store.rates.newest(), store.rates.lastFetch()]);
      return { day: null, perEuro: {}, ...newest, fetchedAt: last?.at ?? null, error: last?.error ?? null };
    },
  ),
});
