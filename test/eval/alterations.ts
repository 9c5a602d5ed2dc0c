import { createHash } from 'node:crypto';
import { parseMoney } from '#base/money';
import type { Offer } from '#reading/model';
import { extractOffer } from '#reading/offer';
import { inText } from './changes.js';
import { type LabelledPage, withoutStructuredData } from './corpus.js';

/** Makes a page, held as Latin-1, look like that of an unknown shop, and leaves its price as it is. */
type Alteration = (html: string, offer: Offer) => string;

const hashed = (name: string) =>
  `x${createHash('sha1').update(name).digest('hex').replace(/[a-f]/g, '').slice(0, 7)}`;
const rotated = (word: string) =>
  word.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < 'n' ? 13 : -13)),
  );

function inserted(html: string, { price, currency }: Offer, place: RegExp): string {
  const cheaper = `<p>Zorvel ${currency ?? 'USD'} ${Math.max(1, Math.floor(Number(price) * 0.7))}</p>`;
  return html.replace(place, (tag) => tag + cheaper);
}

export const ALTERATIONS: Record<string, Alteration> = {
  'classes renamed': (html) =>
    html
      .replace(/(\sclass=")([^"]*)/g, (_, opening, names) => opening + names.replace(/\S+/g, hashed))
      .replace(/<style\b.*?<\/style>/gis, (sheet) => sheet.replace(/(?<=\.)[a-z_][\w-]*/gi, hashed)),
  // Into a language that no rule knows. The product's name and the currency stay.
  'labels translated': (html, { title }) =>
    inText(html, (text) =>
      text.replace(/(?<![&#\w\x80-\xff])[a-z]{2,}(?![\w\x80-\xff])/gi, (word) =>
        title?.includes(word) || parseMoney(`1 ${word}`)?.currency || /^(?:kr|rs|lei|dt|nt)$/i.test(word)
          ? word
          : rotated(word),
      ),
    ),
  'markup removed': (html) => withoutStructuredData(Buffer.from(html, 'latin1')).toString('latin1'),
  'cheaper amount under the title': (html, offer) => inserted(html, offer, /<\/h1>/i),
  'cheaper amount under the button': (html, offer) => inserted(html, offer, /<h1.*?<\/button>/is),
};

const sureOf = ({ price, doubts }: Offer) => (doubts.length === 0 ? price : null);

/** For each alteration, what became of the pages' sure prices. */
export function alterAll(pages: Pick<LabelledPage, 'id' | 'bytes' | 'labels'>[]) {
  const read = pages
    .map((page) => ({ ...page, offer: extractOffer(page.bytes, { url: page.labels.url }) }))
    .filter(({ offer }) => sureOf(offer));
  return Object.entries(ALTERATIONS).map(([name, alter]) => {
    const results = read.flatMap(({ id, bytes, labels, offer }) => {
      const html = bytes.toString('latin1');
      const altered = alter(html, offer);
      if (altered === html) return [];
      const price = sureOf(extractOffer(Buffer.from(altered, 'latin1'), { url: labels.url }));
      const isRight = [offer.price, ...(labels.price ?? [])].some((right) => Number(right) === Number(price));
      return { id, price, isRight };
    });
    const changed = results.filter(({ price, isRight }) => price && !isRight).map(({ id }) => id);
    return { name, tried: results.length, kept: results.filter(({ isRight }) => isRight).length, changed };
  });
}

export function reportAlterations(pages: LabelledPage[]) {
  console.log(`\n${'a sure price, after'.padEnd(34)}pages  still sure  another sure price`);
  for (const { name, tried, kept, changed } of alterAll(pages))
    console.log(
      `${name.padEnd(34)}${String(tried).padStart(5)}${String(kept).padStart(12)}  ${[changed.length, ...changed].join(' ')}`,
    );
}
