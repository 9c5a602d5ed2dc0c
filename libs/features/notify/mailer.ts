import { escapeUTF8 as escapeHtml } from 'entities';
import { judgeAnswer } from './answer.js';
import type { Link } from './chat/line.js';
import { type Message, moreOf, overviewOf, textOf } from './chat/message.js';
import { excerptOf, secretsInUrl } from './secrets.js';

const TIMEOUT_MS = 30_000;

export interface Smtp {
  url: string;
  from: string;
}

export interface Sending {
  /**
   * `in-part`: some recipients were put off. The period then stays open, but is not sent again before
   * the next firing, which would flood the others.
   * `refused`: the answer was final, so the period stays open until the next firing too.
   */
  sent: 'yes' | 'no' | 'in-part' | 'refused';
  error: string | null;
  /** The receiver wants nothing before this time. */
  heldUntil?: Date | null;
}

/** Of the whole message, or of one recipient. */
interface Failure extends Error {
  responseCode?: number | undefined;
  response?: string | undefined;
  recipient?: string | undefined;
  rejectedErrors?: Failure[] | undefined;
}

function emailOf(message: Message) {
  const paragraph = (text: string) => `<p>${escapeHtml(text)}</p>`;
  const anchor = ({ label, url }: Link) => `<a href="${escapeHtml(url)}">${escapeHtml(label)}</a>`;
  const items = message.lines.map(({ name, detail, links }) => {
    const anchors = links.map((link) => ` ${anchor(link)}`).join(' ·');
    return `<li><b>${escapeHtml(name)}</b>: ${escapeHtml(detail)}${anchors}</li>`;
  });
  const html = [
    `<h2>${escapeHtml(message.title)}</h2>`,
    ...message.notes.map(paragraph),
    ...(items.length > 0 ? ['<ul>', ...items, '</ul>'] : []),
    ...moreOf(message).map(paragraph),
    ...overviewOf(message).map((link) => `<p>${anchor(link)}</p>`),
  ];
  return { subject: message.title, text: textOf(message), html: html.join('\n') };
}

/** Sends over a connection of its own. */
export async function sendEmail(
  { url, from }: Smtp,
  to: string[],
  message: Message,
  now: Date,
  attachments: { filename: string; contentType: string; content: Buffer }[] = [],
): Promise<Sending> {
  const secrets = secretsInUrl(new URL(url));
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
    const mail = { from, to, headers, date: now, attachments, ...emailOf(message) };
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
