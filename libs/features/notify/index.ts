export type { Meaning } from './answer.js';
export {
  addToTally,
  EMPTY_TALLY,
  headingOf,
  type Message,
  messageOf,
  numeral,
  type Tally,
} from './chat/message.js';
export { type Screens, screensOf } from './chat/screens.js';
export { createDeliver, createDeliverySweep, type DeliveryJob } from './deliver.js';
export { createEventActions } from './event-actions.js';
export { type Sending, type Smtp, sendEmail } from './mailer.js';
export { createNotifier, inChat } from './notifier.js';
export { retryAt } from './retry.js';
export { adminUrl, MASK, publicUrl } from './secrets.js';
export { MAX_WEBHOOKS_PER_LIST, webhookRequest, webhookShape, webhookWithSecret } from './shapes.js';
export { showWebhook } from './shown.js';
export type { NotifyStore } from './store.js';
export { type Delivery, newDelivery, newWebhook, optInsOf, takes, type Webhook } from './webhook.js';
export { createWebhookActions } from './webhook-actions.js';
