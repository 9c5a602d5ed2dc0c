import { escapeUTF8 as escapeHtml } from 'entities';
import { headingOf, type Message, messageOf, moreOf, numeral, type Tally, textOf } from '#chat';

export interface Period {
  listName: string;
  since: Date;
  timezone: string;
  tally: Tally;
  /** As of now. */
  products: { products: number; undercut: number };
}

export function digestMessage({ listName, since, timezone, tally, products }: Period): Message {
  const start = since.toLocaleString('en-GB', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: timezone,
  });
  const standing = `Products undercut now: ${numeral(products.undercut)} of ${numeral(products.products)}.`;
  return {
    ...messageOf(listName, tally, `digest, ${headingOf(tally) || 'nothing new'}`),
    notes: [`Since ${start} (${timezone}).`, ...(products.products > 0 ? [standing] : [])],
  };
}

export function emailOf(message: Message) {
  const paragraph = (text: string) => `<p>${escapeHtml(text)}</p>`;
  const items = message.lines.map(({ name, detail, link }) => {
    const anchor = link ? ` <a href="${escapeHtml(link.url)}">${escapeHtml(link.host)}</a>` : '';
    return `<li><b>${escapeHtml(name)}</b>: ${escapeHtml(detail)}${anchor}</li>`;
  });
  const html = [
    `<h2>${escapeHtml(message.title)}</h2>`,
    ...message.notes.map(paragraph),
    ...(items.length > 0 ? ['<ul>', ...items, '</ul>'] : []),
    ...moreOf(message).map(paragraph),
  ];
  return { subject: message.title, text: textOf(message), html: html.join('\n') };
}
