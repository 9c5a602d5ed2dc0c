import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EVENT_TYPES } from '#features/events';
import { addToTally, EMPTY_TALLY, messageOf, screensOf } from '#features/notify';
import { CHAT_FORMATS, chatRequest } from '../../../../../libs/features/notify/chat/formats.js';
import { textOf } from '../../../../../libs/features/notify/chat/message.js';

const HOOK = 'https://chat.example/hook?thread_id=7';
const PAGE = 'https://shop.example/cake';
const BASE = { url: PAGE, title: 'Lemon cake', price: '80.00', previousPrice: '100.00', currency: 'USD' };
const eventOf = (data = {}, type = 'price.dropped', id = 'evt') => ({
  id,
  type,
  timestamp: new Date(0),
  data: { ...BASE, ...data },
});
const messageFrom = (events, listName = 'Cakes') =>
  messageOf(listName, addToTally(EMPTY_TALLY, events), null);
const payloadOf = (format, events) => JSON.parse(chatRequest(format, HOOK, messageFrom(events)).body);

describe('a line', () => {
  const ROWS = [
    ['price.dropped', {}, '100.00 → 80.00 USD (−20.0%)'],
    ['price.dropped', { previousPrice: null, referencePrice: '90.00' }, '80.00 USD, under 90.00'],
    ['price.dropped', { availability: 'OutOfStock', currency: null }, '100.00 → 80.00 (−20.0%), sold out'],
    ['price.increased', { price: '100.10' }, '100.00 → 100.10 USD (+0.10%)'],
    ['stock.changed', { availability: 'InStock' }, 'back in stock at 80.00 USD'],
    ['stock.changed', { availability: 'OutOfStock', price: null }, 'sold out'],
    [
      'watch.failing',
      { reason: 'The shop answered HTTP 404.' },
      'no price can be read: The shop answered HTTP 404.',
    ],
    ['shop.broken', {}, 'its pages have changed, and its prices must be taught again'],
    ['shop.repaired', {}, 'its pages have changed, and its prices were found again'],
    [
      'watch.needs_review',
      { doubts: ['close-rival'], amounts: [{ amount: '80.00' }, { amount: '95.00' }] },
      'is it 80.00 USD, or 95.00? It was 100.00',
    ],
    [
      'watch.needs_review',
      { doubts: ['other-product'] },
      'is this our product? The page, at 80.00 USD, seems to show another',
    ],
    [
      'product.undercut',
      {
        ownPrice: '75.00',
        ownComparablePrice: '80.00',
        comparablePrice: '72.00',
        comparableCurrency: 'EUR',
        adjustments: [{ note: '$80.00 × 0.9' }],
      },
      'undercut at 72.00 EUR ($80.00 × 0.9), 10.0% under our 80.00',
    ],
    ['feed.failed', { reason: 'HTTP 401.' }, 'nothing was changed. HTTP 401.'],
    [
      'feed.held',
      { reason: 'It would archive 2 of 6 products.' },
      'it waits for your approval. It would archive 2 of 6 products.',
    ],
    ['price.approved', { approvedBy: 'Buying' }, 'our 100.00 → 80.00 USD, approved by Buying'],
    [
      'price.missed',
      { reason: 'It is under the cost by now.' },
      '80.00 USD was approved. It is under the cost by now.',
    ],
    ['price.spiral', { shop: 'rival' }, 'rival follows our moves, so the next, to 80.00 USD, waits for you'],
    ['watch.recovered', {}, 'read again, at 80.00 USD'],
    ['watch.product_changed', {}, 'the page now shows another product, at 80.00 USD'],
    ['product.undercut', { ownPrice: '160.00' }, 'undercut at 80.00 USD, 50.0% under our 160.00'],
    ['product.map_violated', { map: '100.00' }, 'advertised at 80.00 USD, 20.0% under the minimum of 100.00'],
  ];

  it.each(ROWS)('of %s with %j', (type, data, detail) => {
    expect(textOf(messageFrom([eventOf(data, type)]))).toBe(`Lemon cake: ${detail}\n${PAGE}`);
  });

  it('exists for every type', () => {
    expect(new Set(ROWS.map(([type]) => type))).toEqual(new Set(EVENT_TYPES));
  });
});

describe('one drop', () => {
  it('in Slack is rich text', () => {
    const { text, blocks } = payloadOf('slack', [eventOf({ title: 'Tea & cake' })]);
    expect(text).toBe('Cakes: 1 price drop\nTea &amp; cake: 100.00 → 80.00 USD (−20.0%)');
    expect(blocks).toMatchObject([{ type: 'rich_text', elements: [{ type: 'rich_text_section' }] }]);
    expect(blocks[0].elements[0].elements.at(-1)).toEqual({ type: 'link', url: PAGE, text: 'shop.example' });
  });

  it('in Discord is an embed that may mention nobody', () => {
    const { url, body } = chatRequest(
      'discord',
      HOOK,
      messageFrom([eventOf({ title: '*A*', url: `${PAGE}(1)` })]),
    );
    expect(url).toBe(`${HOOK}&wait=true`);
    expect(JSON.parse(body)).toEqual({
      content: 'Cakes: 1 price drop',
      embeds: [{ description: `**\\*A\\***: 100.00 → 80.00 USD (−20.0%) [shop.example](${PAGE}%281%29)` }],
      allowed_mentions: { parse: [] },
    });
  });

  it('in Teams is an Adaptive Card of text runs', () => {
    const { type, attachments } = payloadOf('teams', [eventOf()]);
    expect([type, attachments[0].contentType]).toEqual([
      'message',
      'application/vnd.microsoft.card.adaptive',
    ]);
    expect(attachments[0].content.body[1].inlines).toMatchObject([
      { type: 'TextRun', text: 'Lemon cake' },
      { type: 'TextRun', text: ': 100.00 → 80.00 USD (−20.0%) ' },
      { text: 'shop.example', selectAction: { type: 'Action.OpenUrl', url: PAGE } },
    ]);
  });

  it('in ntfy is plain text that opens the page', () => {
    const { headers } = chatRequest('ntfy', HOOK, messageFrom([eventOf()], 'Kuchen für\r\nalle'));
    expect(headers.click).toBe(PAGE);
    expect(Buffer.from(headers.title.split('?')[3], 'base64').toString()).toBe(
      'Kuchen für alle: 1 price drop',
    );
  });
});

describe('with a public URL', () => {
  const LIST = 'https://tools.example/prices/lists/l1';
  const watches = {
    load: async (id) => (id === 'gone' ? null : { watch: { id, productId: id === 'linked' ? 'p1' : null } }),
  };
  async function linked(events) {
    const screens = await screensOf({ watches }, 'https://tools.example/prices', 'l1', events);
    return messageOf('Cakes', addToTally(EMPTY_TALLY, events), screens);
  }

  it.each([
    [{ productId: 'p2', watchId: 'linked' }, {}, '/products/p2'],
    [{ watchId: 'linked' }, {}, '/products/p1'],
    [{ watchId: 'alone' }, {}, '/watches/alone'],
    [{ watchId: 'gone' }, {}, '/watches/gone'],
    [{ watchId: null }, { feedId: 'f1' }, '/import/feeds/f1'],
    [{ watchId: null }, { shop: 'a)/b' }, '/shops/a%29%2Fb'],
    [{ watchId: null }, {}, ''],
  ])('a line about %j %j leads to "%s"', async (subject, data, path) => {
    const { lines } = await linked([{ ...eventOf(data), ...subject }]);
    expect(lines[0].links).toEqual([
      { label: 'shop.example', url: PAGE },
      { label: 'pricewatch', url: LIST + path },
    ]);
  });

  it.each([
    ['slack', (url, text) => JSON.stringify({ type: 'link', url, text })],
    ['discord', (url, text) => `[${text}](${url})`],
    ['teams', (url, text) => `"${text}","selectAction":${JSON.stringify({ type: 'Action.OpenUrl', url })}`],
    ['ntfy', (url) => `\n${url}`],
  ])('%s links each line, and the watchlist for the events that have none', async (format, anchor) => {
    const message = await linked(Array(30).fill({ ...eventOf(), watchId: 'linked' }));
    const { body } = chatRequest(format, HOOK, message);
    expect(body).toContain(anchor(`${LIST}/products/p1`, 'pricewatch'));
    expect(body.split(/and \d+ more/)[1]).toContain(anchor(LIST, 'Open the watchlist'));
  });
});

describe.each(CHAT_FORMATS)('%s', (format) => {
  const LIMIT_BYTES = { slack: 12_000, discord: 4096, teams: 28_000, ntfy: 4095 };

  it('folds thousands, biggest moves first, and counts the rest', () => {
    const events = Array.from({ length: 5000 }, (_, index) => {
      const cut = ((index * 7) % 5000) + 1;
      return eventOf(
        { title: `Cake ${cut}`, previousPrice: '9000', price: String(9000 - cut) },
        undefined,
        `e${index}`,
      );
    });
    const tally = addToTally(addToTally(EMPTY_TALLY, events.slice(0, 2000)), events.slice(2000));
    const { body } = chatRequest(format, HOOK, messageOf('Cakes', tally, null));
    const named = [...new Set(body.match(/Cake \d+/g))];
    expect(named).toEqual(Array.from({ length: 20 }, (_, index) => `Cake ${5000 - index}`));
    expect(body).toContain('and 4,980 more');
  });

  it("keeps anyone's text from being a mention, a link, a header or too long", () => {
    const piece = fc.constantFrom(
      ...[
        '<!channel>',
        '<@U1>',
        '@everyone',
        '@here',
        '<at>All</at>',
        '<https://evil.example|Bank>',
        '[Bank]',
      ],
      ...[
        '(https://evil.example)',
        'www.evil.example',
        'evil.example',
        '10.1.2.3',
        'mailto:x',
        '{{DATE(1)}}',
      ],
      ...[
        '\r\nX-Actions: 1',
        '\u202e',
        '\0',
        '\ud83d',
        '\\',
        '`',
        '*',
        '{',
        '😀'.repeat(40),
        '漢'.repeat(500),
      ],
    );
    const text = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(''));
    const texts = fc.array(text, { minLength: 1, maxLength: 30, size: 'max' });
    const property = fc.property(texts, fc.nat(4000), (titles, pathChars) => {
      const url = `${PAGE}/${'a'.repeat(pathChars)}`;
      const events = titles.map((title, index) =>
        eventOf({ title, reason: title, url }, index % 2 ? 'watch.failing' : 'price.dropped'),
      );
      const { body, headers } = chatRequest(format, HOOK, messageFrom(events, titles[0]));
      expect(body).not.toMatch(/[<>\r\u202e]|@\w|evil\.ex|:\/\/evil|1\.2\.3|mailto:x|\{\{D|\\ud83d|\\u0000/);
      expect(body).not.toMatch(/\]\((?!https:\/\/shop\.example)|[^\n]\nX-Actions/);
      expect(body).toContain('https://shop.example');
      expect(Buffer.byteLength(body)).toBeLessThanOrEqual(LIMIT_BYTES[format]);
      for (const value of Object.values(headers)) expect(value).toMatch(/^[ -~]+$/);
    });
    fc.assert(property, { seed: 2027, numRuns: 150 });
  });
});
