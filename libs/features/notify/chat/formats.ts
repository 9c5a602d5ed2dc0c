import type { Link } from './line.js';
import { type Message, moreOf, overviewOf, sentenceOf, textOf } from './message.js';

export const CHAT_FORMATS = ['slack', 'discord', 'teams', 'ntfy'] as const;
export type ChatFormat = (typeof CHAT_FORMATS)[number];

// More than a screen of lines is not read in a channel.
const MAX_CHAT_LINES = 20;

interface Format {
  /** Under the service's limit for a message, however the service counts characters. */
  maxBytes: number;
  query?: Record<string, string>;
  render(message: Message): { headers: Record<string, string>; body: string };
}

const json = (payload: object) => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(payload),
});

const BETWEEN_LINKS = ' · ';

const joined = <Part>(parts: Part[], between: Part) => parts.flatMap((part) => [between, part]).slice(1);

/** Rich text is taken literally. Only `text`, which notifications show, is parsed. */
const slack: Format = {
  maxBytes: 12_000,
  render(message) {
    const text = (words: string, bold = false) => ({ type: 'text', text: words, style: { bold } });
    const anchor = ({ label, url }: Link): object => ({ type: 'link', url, text: label });
    const rows = [
      [text(message.title, true)],
      ...message.notes.map((note) => [text(note)]),
      ...message.lines.map(({ name, detail, links }) => [
        text(name, true),
        text(`: ${detail} `),
        ...joined(links.map(anchor), text(BETWEEN_LINKS)),
      ]),
      ...moreOf(message).map((more) => [text(more)]),
      ...overviewOf(message).map((link) => [anchor(link)]),
    ];
    const elements = rows.flatMap((row, index) => (index === 0 ? row : [text('\n'), ...row]));
    const preview = [message.title, ...message.lines.slice(0, 1).map(sentenceOf)].join('\n');
    return json({
      text: preview.replaceAll('&', '&amp;'),
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
      blocks: [{ type: 'rich_text', elements: [{ type: 'rich_text_section', elements }] }],
    });
  },
};

const escapeMarkdown = (text: string) => text.replace(/[\\*_~`|[\]#]/g, '\\$&');

/** An embed's description takes 4,096 characters. */
const discord: Format = {
  maxBytes: 4096,
  // Otherwise Discord answers before it has saved the message, and hides a failure.
  query: { wait: 'true' },
  render(message) {
    const anchor = ({ label, url }: Link) => `[${label}](${url})`;
    const lines = message.lines.map(
      ({ name, detail, links }) =>
        `**${escapeMarkdown(name)}**: ${escapeMarkdown(detail)}${links.length > 0 ? ' ' : ''}${links.map(anchor).join(BETWEEN_LINKS)}`,
    );
    const rows = [...message.notes, ...lines, ...moreOf(message), ...overviewOf(message).map(anchor)];
    return json({
      content: escapeMarkdown(message.title),
      embeds: [{ description: rows.join('\n') }],
      allowed_mentions: { parse: [] },
    });
  },
};

/** A TextRun, unlike a TextBlock, knows no Markdown. Teams takes about 28 KB, its own wrapping included. */
const teams: Format = {
  maxBytes: 14_000,
  render(message) {
    const run = (text: string, more = {}) => ({ type: 'TextRun', text, ...more });
    const anchor = ({ label, url }: Link) => run(label, { selectAction: { type: 'Action.OpenUrl', url } });
    const rows = [
      [run(message.title, { weight: 'Bolder', size: 'Medium' })],
      ...message.notes.map((note) => [run(note)]),
      ...message.lines.map(({ name, detail, links }) => [
        run(name, { weight: 'Bolder' }),
        run(`: ${detail} `),
        ...joined(links.map(anchor), run(BETWEEN_LINKS)),
      ]),
      ...moreOf(message).map((more) => [run(more, { isSubtle: true })]),
      ...overviewOf(message).map((link) => [anchor(link)]),
    ];
    const content = {
      $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
      type: 'AdaptiveCard',
      version: '1.4',
      msteams: { width: 'Full' },
      body: rows.map((inlines) => ({ type: 'RichTextBlock', inlines })),
    };
    const card = { contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content };
    return json({ type: 'message', attachments: [card] });
  },
};

/** From 4,096 bytes ntfy makes a message an attachment, and phones' push services take less. */
const ntfy: Format = {
  maxBytes: 3000,
  render(message) {
    const only = message.lines.length + message.more === 1 ? message.lines[0]?.links.at(-1) : null;
    const click = only ?? message.overview;
    return {
      headers: {
        'content-type': 'text/plain; charset=utf-8',
        // RFC 2047: a header itself holds only ASCII.
        title: `=?UTF-8?B?${Buffer.from(message.title).toString('base64')}?=`,
        ...(click && { click: click.url }),
      },
      body: textOf(message),
    };
  },
};

const FORMATS: Record<ChatFormat, Format> = { slack, discord, teams, ntfy };

/** The request that posts a message, with as many of its lines as the service takes. */
export function chatRequest(format: ChatFormat, webhookUrl: string, message: Message) {
  const { maxBytes, query = {}, render } = FORMATS[format];
  const url = new URL(webhookUrl);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);

  for (let count = Math.min(MAX_CHAT_LINES, message.lines.length); ; count--) {
    const more = message.more + message.lines.length - count;
    const request = render({ ...message, lines: message.lines.slice(0, count), more });
    if (count === 0 || Buffer.byteLength(request.body) <= maxBytes) return { url: url.href, ...request };
  }
}
