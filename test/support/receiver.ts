import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { eventBody } from '#features/events';
import { listen } from './shop.js';
import { until } from './until.js';

/** Throws unless the event has the fields that its type declares, and no other. */
function declared(event) {
  assert.deepEqual(eventBody.parse({ ...event, timestamp: new Date(event.timestamp) }).data, event.data);
  return event;
}

/** A webhook receiver that keeps every request. Set `answer` to make it misbehave. */
export async function startReceiver() {
  const requests = [];
  const receiver = { requests, answer: (response) => void response.writeHead(204).end() };
  const server = await listen(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const verify = (secret: string) => declared(new Webhook(secret).verify(body, request.headers));
    requests.push({ id: request.headers['webhook-id'], headers: request.headers, body, verify });
    receiver.answer(response);
  });
  return Object.assign(receiver, {
    url: `${server.origin}/hook`,
    close: server.close,
    nth: (count: number) => until(`webhook request ${count}`, () => requests[count - 1]),
  });
}
