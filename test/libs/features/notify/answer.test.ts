import { expect, it } from 'vitest';
import { judgeAnswer } from '../../../../libs/features/notify/answer.js';
import { WEBHOOK_FORMATS } from '../../../../libs/features/notify/shapes.js';

const NOW = new Date('2027-01-04T09:00:00Z');
const judge = (service, status, body = '', retryAfterMs = null) =>
  judgeAnswer(service, { status, body, retryAfterMs }, NOW);

it.each(WEBHOOK_FORMATS)('%s: a 2xx delivers, a 410 is final, and an outage is retried', (format) => {
  for (const status of [200, 202, 204, 299]) expect(judge(format, status).meaning).toBe('delivered');
  for (const status of [null, 301, 308, 408, 429, 500, 502, 503])
    expect(judge(format, status).meaning).toBe('retry');
  expect(judge(format, 410).meaning).toBe('gone');
});

it.each([
  ['json', 400, '', 'retry'],
  ['json', 401, '', 'retry'],
  ['json', 404, '', 'retry'],
  ['json', 200, 'Microsoft Teams endpoint returned HTTP error 429', 'delivered'],
  ['slack', 400, 'invalid_payload', 'refused'],
  ['slack', 400, 'invalid_token', 'gone'],
  ['slack', 403, 'action_prohibited', 'gone'],
  ['slack', 404, 'no_service', 'gone'],
  ['slack', 500, 'rollup_error', 'retry'],
  ['discord', 400, '{"code": 50035}', 'refused'],
  ['discord', 401, '{"code": 50027}', 'gone'],
  ['discord', 404, '{"code": 10015}', 'gone'],
  ['teams', 400, '{"error":{"code":"WorkflowTriggerIsNotEnabled"}}', 'gone'],
  ['teams', 400, '{"error":{"code":"InvalidRequestContent"}}', 'refused'],
  ['teams', 404, '', 'gone'],
  ['teams', 200, 'Microsoft Teams endpoint returned HTTP error 429 with ContextId', 'retry'],
  ['teams', 200, 'Microsoft Teams endpoint returned HTTP error 413 with ContextId', 'refused'],
  ['ntfy', 403, '{"code":40301}', 'gone'],
  ['ntfy', 404, '{"code":40401}', 'gone'],
  ['ntfy', 404, '404 page not found', 'retry'],
  ['ntfy', 413, '{"code":41301}', 'refused'],
  ['smtp', null, '', 'retry'],
  ['smtp', 421, '', 'retry'],
  ['smtp', 451, '', 'retry'],
  ['smtp', 535, '', 'refused'],
  ['smtp', 550, '', 'refused'],
])('%s: %s %s means %s', (service, status, body, meaning) => {
  expect(judge(service, status, body).meaning).toBe(meaning);
});

it.each([
  ['a Retry-After', judge('json', 503, '', 90_000), 90_000],
  ['a Retry-After of a year', judge('json', 429, '', 8760 * 3_600_000), 3_600_000],
  ['a Retry-After of 0', judge('json', 429, '', 0), null],
  ['a Retry-After on a success', judge('json', 202, '', 90_000), null],
  ["Discord's retry_after", judge('discord', 429, '{"retry_after": 64.5}'), 64_500],
  ['a 429 that names no time', judge('ntfy', 429), 5000],
  ['a 500', judge('json', 500), null],
])('the hold after %s', (_, { heldUntil }, holdMs) => {
  expect(heldUntil && heldUntil - NOW).toBe(holdMs);
});
