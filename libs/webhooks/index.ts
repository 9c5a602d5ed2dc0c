export { signedRequest } from './request.js';
export { judgeAttempt, RETRY_DELAYS_MS } from './retry.js';
export {
  type Attempt,
  DELIVERY_STATUSES,
  type Delivery,
  newDelivery,
  newSecret,
  newWebhook,
  rotatedSecrets,
  TEST_EVENT_TYPE,
  takes,
  testEvent,
  WEBHOOK_FORMATS,
  type Webhook,
} from './webhook.js';
