import { z } from 'zod';

export const SIGN_STATES = ['working', 'waiting', 'none', 'costly', 'noisy', 'failing'] as const;

export const signsShape = z
  .object({
    state: z.enum(SIGN_STATES),
    because: z.string(),
    sources: z.array(z.string()).describe('The kinds of catalogue that are swept, such as `shopify`.'),
    pages: z.number().describe('The watched pages that they list.'),
    requests: z.number().describe('Those of one sweep.'),
    everySeconds: z.number().nullable(),
    sweptAt: z.date().nullable(),
    lastSignAt: z.date().nullable(),
  })
  .meta({ id: 'Signs' });

export const shopShape = z
  .object({
    shop: z.string(),
    watches: z.number(),
    failing: z.number(),
    pages: z.number().describe('Distinct pages with an unpaused watch.'),
    rate: z.number().describe('The requests a second that the shop may get, within its daily budget.'),
    neededRate: z.number().describe("The requests a second that its watches' intervals need."),
    overloaded: z.boolean(),
    reachableIntervalSeconds: z
      .number()
      .describe('The shortest interval at which all its pages can be read.'),
    longestWaitSeconds: z
      .number()
      .describe('The longest that a page waits after its turn, while the shop answers at its rate.'),
    signs: signsShape
      .nullable()
      .describe(
        'How its catalogue hints at changes. Null until it is looked for, which takes a range or an overload.',
      ),
    broken: z.boolean().describe('Its locators miss, and could not be repaired.'),
    profileVersion: z.number(),
    countedAt: z.date(),
  })
  .meta({ id: 'Shop' });

const counts = z.record(z.string(), z.number());

export const shopHealthShape = z.object({
  shop: z.string(),
  broken: shopShape.shape.broken,
  watches: z.number(),
  load: shopShape
    .nullable()
    .describe('As the list of shops has it. Null until its watches have been counted.'),
  statuses: counts,
  tiers: counts.describe('Watches by the tier of their last good reading.'),
  located: z.number().describe("Watches whose price the shop's locators find."),
  lost: z.number().describe('Watches on which they have stopped doing so.'),
  dailyBudget: z.number().nullable(),
  spentToday: z.number().describe('Counted only while there is a budget.'),
  profileVersion: z.number(),
  repairs: z.array(
    z.object({
      at: z.date(),
      outcome: z.enum(['repaired', 'broken']),
      reason: z.string(),
      version: z.number().describe("The profile's version afterwards."),
    }),
  ),
});
