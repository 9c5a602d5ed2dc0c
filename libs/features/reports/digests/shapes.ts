import { z } from 'zod';
import { declareSettings, id, orNull, text } from '#base/shapes';
import { revision } from '#features/access';

const MAX_RECIPIENTS = 50;

export const digestSettings = declareSettings({
  webhookId: orNull(id).describe('A chat webhook of the same watchlist.'),
  emails: z
    .array(z.string().trim().max(254).regex(z.regexes.html5Email, 'must be one email address'))
    .max(MAX_RECIPIENTS)
    .default([])
    .describe('Only an admin sees more than their domains.'),
  attachPositions: z
    .boolean()
    .default(false)
    .describe('Its email carries the positions as XLSX, without costs and margins.'),
  paused: z.boolean().default(false),
});

export const digestRequest = z.strictObject({
  cron: z.string().max(200).meta({ example: '0 8 * * 1-5' }),
  timezone: z.string().max(100).optional().describe('UTC by default.'),
  ...digestSettings.request,
});

export const digestShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    cron: text,
    timezone: text,
    ...digestSettings.reply,
    nextAt: z.date().nullable().describe('The next firing or retry; null while paused.'),
    lastSentAt: z.date().nullable(),
    lastError: text.describe('What went wrong in the last attempt. Only an admin sees the cause.'),
    revision,
  })
  .meta({ id: 'Digest' });
