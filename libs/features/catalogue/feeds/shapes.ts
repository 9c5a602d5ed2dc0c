import { z } from 'zod';
import { declareSettings, httpUrl, text } from '#base/shapes';
import { revision } from '#features/access';
import { scheduleSettings, sentFields } from '#features/watches';
import { mapping, readingChoices, rejection } from '../shapes.js';
import { LAYOUT_NAMES } from '../sheet/layouts/known.js';

export const feedSettings = declareSettings({
  headers: sentFields.headers.describe('Their values are masked, and stay as they are if sent back so.'),
  reading: z
    .strictObject({ mapping: mapping.optional(), ...readingChoices })
    .default({})
    .describe('The options of an import.'),
  paused: z.boolean().default(false),
});

export const feedRequest = z.strictObject({
  url: httpUrl
    .describe('It may hold a user name and a password.')
    .meta({ example: 'https://our.example/feed.xml' }),
  ...scheduleSettings.request,
  ...feedSettings.request,
});

const counts = {
  created: z.number(),
  updated: z.number(),
  archived: z.number(),
};

export const feedRunShape = z
  .object({
    id: z.string(),
    startedAt: z.date(),
    status: z.enum(['ok', 'held', 'failed']),
    reason: text.describe('Why it was held, or failed.'),
    layout: z.enum(LAYOUT_NAMES).nullable(),
    ...counts,
    unchanged: z.number(),
    held: z
      .object({
        ...counts,
        examples: z.array(z.object({ sku: z.string(), from: text, to: text, isGone: z.boolean() })),
      })
      .nullable()
      .describe('What a held run would do, and some of the products that it was held for.'),
    rejectedCount: z.number(),
    rejected: z.array(rejection).describe('The first 20. Their products stay as they are.'),
    notes: z.array(z.string()),
  })
  .meta({
    id: 'FeedRun',
    description: 'The counts are of products. The role `read` gets no `rejected` and no `notes`.',
  });

export const feedShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    url: z.string().describe('An admin sees it without its password, and others only its domain.'),
    ...scheduleSettings.reply,
    ...feedSettings.reply,
    isRunning: z.boolean().describe('A run is due or under way.'),
    dueAt: z.date().nullable().describe('Null while paused.'),
    lastRun: feedRunShape.nullable(),
    createdAt: z.date(),
    revision,
  })
  .meta({ id: 'Feed' });
