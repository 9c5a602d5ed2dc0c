import type { Message } from '#chat';
import { excerptOf, judgeAnswer, secretsOf } from '#webhooks';
import { emailOf } from '../reports/digests/content.js';
import type { Outcome } from '../reports/digests/digest.js';

const TIMEOUT_MS = 30_000;

export interface Smtp {
  url: string;
  from: string;
}

/** Of the whole message, or of one recipient. */
interface Failure extends Error {
  responseCode?: number | undefined;
  response?: string | undefined;
  recipient?: string | undefined;
  rejectedErrors?: Failure[] | undefined;
}

/** Sends over a connection of its own. */
export async function sendEmail(
  { url, from }: Smtp,
  to: string[],
  message: Message,
  now: Date,
): Promise<Outcome> {
  const secrets = secretsOf(new URL(url));
  const mayPass = ({ responseCode: status }: Failure) =>
    judgeAnswer('smtp', { status: status ?? null, body: '', retryAfterMs: null }, now).meaning === 'retry';
  const reasonOf = ({ response, message }: Failure) => excerptOf(response ?? message, secrets);
  const refusalsOf = (failures: Failure[]) =>
    `The mail server refused ${failures.map((one) => `${one.recipient} (${reasonOf(one)})`).join(', ')}.`;

  // Most installations send no email, and need not load it.
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({ url, connectionTimeout: TIMEOUT_MS, socketTimeout: TIMEOUT_MS });
  try {
    const headers = { 'Auto-Submitted': 'auto-generated' };
    const mail = { from, to, headers, date: now, ...emailOf(message) };
    const { rejectedErrors = [] } = await transport.sendMail(mail);
    if (rejectedErrors.length === 0) return { sent: 'yes', error: null };
    return { sent: rejectedErrors.some(mayPass) ? 'in-part' : 'yes', error: refusalsOf(rejectedErrors) };
  } catch (error) {
    const failure = error as Failure;
    const { rejectedErrors } = failure;
    return {
      sent: (rejectedErrors ?? [failure]).some(mayPass) ? 'no' : 'refused',
      error: rejectedErrors ? refusalsOf(rejectedErrors) : `The email was not sent (${reasonOf(failure)}).`,
    };
  } finally {
    transport.close();
  }
}
