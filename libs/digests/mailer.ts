import type { Message } from '#chat';
import { emailOf } from './content.js';
import type { Outcome } from './digest.js';

const TIMEOUT_MS = 30_000;

export interface Smtp {
  url: string;
  from: string;
}

/** Sends over a connection of its own. */
export async function sendEmail({ url, from }: Smtp, to: string[], message: Message): Promise<Outcome> {
  // Most installations send no email, and need not load it.
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({ url, connectionTimeout: TIMEOUT_MS, socketTimeout: TIMEOUT_MS });
  try {
    const headers = { 'Auto-Submitted': 'auto-generated' };
    const { rejectedErrors = [] } = await transport.sendMail({ from, to, headers, ...emailOf(message) });
    const refusals = rejectedErrors.map(({ recipient, response }) => `${recipient} (${response})`);
    return {
      sent: rejectedErrors.some(({ responseCode = 0 }) => responseCode < 500) ? 'in-part' : 'yes',
      error: refusals.length > 0 ? `The mail server refused ${refusals.join(', ')}.` : null,
    };
  } catch (error) {
    return { sent: 'no', error: `The email was not sent (${(error as Error).message}).` };
  } finally {
    transport.close();
  }
}
