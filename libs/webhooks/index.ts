export { signedRequest } from './request.js';
export { judgeAttempt, RETRY_DELAYS_MS, type Verdict } from './retry.js';
export {
  type Attempt,
  DELIVERY_STATUSES,
  type Delivery,
  newDelivery,
  newSecret,
  newWebhook,
  rotatedSecrets,
  testEvent,
  type Webhook,
} from './webhook.js';
