import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { Webhook as Receiver } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { newDelivery, newWebhook } from '#features/notify';
import { signedRequest } from '../../../../libs/features/notify/request.js';
import { newSecret } from '../../../../libs/features/notify/webhook.js';

const HAPPENED = new Date('2027-01-04T09:00:02Z');
const event = { id: 'evt_1', type: 'price.dropped', timestamp: HAPPENED, data: { price: '99.00' } };
const webhookOf = (id) => newWebhook(id, 'list', 'https://receiver.example/hook', HAPPENED);
const webhook = webhookOf('first');
// The verifier refuses a timestamp far from its own clock, so these requests are signed at the real time.
const verify = (secret, { body, headers }) => new Receiver(secret).verify(body, headers);

describe('a signed request', () => {
  it('verifies, and carries the type, the time of the event and its data', () => {
    const request = signedRequest(event, webhook, new Date());
    expect(request.headers['content-type']).toBe('application/json');
    expect(verify(webhook.secret, request)).toEqual({
      type: 'price.dropped',
      timestamp: '2027-01-04T09:00:02.000Z',
      data: { price: '99.00' },
    });
  });

  it("verifies as UTF-8 bytes whatever a shop's title holds", () => {
    const unit = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 1 }),
      fc.constantFrom('"', '\\', '\r\n', '\0', '\ud83d', '🍋'),
    );
    const key = Buffer.from(webhook.secret.slice('whsec_'.length), 'base64');
    const property = fc.property(fc.string({ unit }), (title) => {
      const { body, headers } = signedRequest({ ...event, data: { title } }, webhook, new Date());
      expect(verify(webhook.secret, { body: Buffer.from(body), headers }).data.title).toBe(title);
      const hmac = createHmac('sha256', key).update(`evt_1.${headers['webhook-timestamp']}.${body}`);
      expect(headers['webhook-signature']).toBe(`v1,${hmac.digest('base64')}`);
    });
    fc.assert(property, { seed: 2027, numRuns: 200 });
  });

  it('fails with another secret, body or id', () => {
    const { body, headers } = signedRequest(event, webhook, new Date());
    expect(() => verify(newSecret(), { body, headers })).toThrow(/signature/);
    expect(() => verify(webhook.secret, { body: body.replace('99', '19'), headers })).toThrow(/signature/);
    expect(() => verify(webhook.secret, { body, headers: { ...headers, 'webhook-id': 'evt_2' } })).toThrow(
      /signature/,
    );
  });

  it('keeps its id and body on a retry, and takes the time of the attempt', () => {
    const first = signedRequest(event, webhook, HAPPENED);
    const retry = signedRequest(event, webhook, new Date('2027-01-06T09:00:02.999Z'));
    expect(first.headers).toMatchObject({ 'webhook-id': 'evt_1', 'webhook-timestamp': '1799053202' });
    expect(retry.headers).toMatchObject({ 'webhook-id': 'evt_1', 'webhook-timestamp': '1799226002' });
    expect(retry.body).toBe(first.body);
  });

  it('verifies with a rotated secret until its time is up', () => {
    const now = new Date();
    const live = { secret: newSecret(), until: new Date(+now + 1) };
    const expired = { secret: newSecret(), until: now };
    const request = signedRequest(event, { ...webhook, retiredSecrets: [expired, live] }, now);
    expect(verify(webhook.secret, request).data).toEqual(event.data);
    expect(verify(live.secret, request).data).toEqual(event.data);
    expect(() => verify(expired.secret, request)).toThrow(/signature/);
  });
});

it('gives each webhook its own secret of 32 bytes', () => {
  expect(webhook.secret).toMatch(/^whsec_[A-Za-z0-9+/]{43}=$/);
  expect(webhookOf('second').secret).not.toBe(webhook.secret);
});

it('makes one delivery for an event and a webhook, however often it is relayed', () => {
  const event = { id: 'evt_f3', order: 'evt_1', timestamp: HAPPENED };
  const delivery = newDelivery(event, webhook);
  expect(delivery).toMatchObject({ status: 'pending', nextAttemptAt: HAPPENED, attempts: [] });
  expect(newDelivery({ ...event }, webhook).id).toBe(delivery.id);
  expect(newDelivery({ ...event, id: 'evt_a0', order: 'evt_2' }, webhook).id > delivery.id).toBe(true);
  expect(newDelivery(event, webhookOf('second')).id).not.toBe(delivery.id);
});
