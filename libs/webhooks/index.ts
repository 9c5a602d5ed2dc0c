export { type Answer, judgeAnswer, type Meaning, statusOf } from '../features/notify/answer.js';
export { signedRequest } from '../features/notify/request.js';
export { afterAttempt, retryAt } from '../features/notify/retry.js';
export {
  adminUrl,
  excerptOf,
  MASK,
  maskedHostname,
  publicUrl,
  secretsOf,
} from '../features/notify/secrets.js';
export {
  type Attempt,
  DELIVERY_STATUSES,
  type Delivery,
  holdOf,
  newDelivery,
  newSecret,
  newWebhook,
  obstacleOf,
  rotatedSecrets,
  TEST_EVENT_TYPE,
  takes,
  testEvent,
  WEBHOOK_FORMATS,
  type Webhook,
} from '../features/notify/webhook.js';
