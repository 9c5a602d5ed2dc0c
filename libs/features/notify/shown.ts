import { type Actor, holds } from '#features/access';
import { adminUrl, publicUrl } from './secrets.js';
import { type Attempt, type Delivery, holdOf, lossOf, type Webhook } from './webhook.js';

/** A receiver can quote its URL in ways that no mask finds, so its words are for those who could set that. */
const showAttempt = (attempt: Attempt, actor: Actor) => ({
  ...attempt,
  answer: holds(actor, 'admin') ? (attempt.answer ?? null) : null,
});

function lossAsFailure(webhook: Webhook, at: Date) {
  const error = lossOf(webhook);
  return error === null ? null : { failure: { at, httpStatus: null, durationMs: 0, error, answer: null } };
}

/** A webhook as the actor may see it. An action's output decides whether `secret` is shown. */
export const showWebhook = (webhook: Webhook, actor: Actor, now: Date) => ({
  ...webhook,
  url: holds(actor, 'admin') ? adminUrl(webhook) : publicUrl(webhook),
  disabled: webhook.disabledAt !== null,
  refusal: webhook.refusal ? showAttempt(webhook.refusal, actor) : null,
  failure: webhook.failure ? showAttempt(webhook.failure, actor) : null,
  ...lossAsFailure(webhook, now),
  heldUntil: holdOf(webhook, now),
});

export function showDelivery(delivery: Delivery, { heldUntil }: Webhook, actor: Actor) {
  const { nextAttemptAt, attempts } = delivery;
  return {
    ...delivery,
    nextAttemptAt: nextAttemptAt && heldUntil && heldUntil > nextAttemptAt ? heldUntil : nextAttemptAt,
    attempts: attempts.map((attempt) => showAttempt(attempt, actor)),
  };
}
