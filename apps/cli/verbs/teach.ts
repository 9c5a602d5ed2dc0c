import { parseMoney } from '#base/money';
import type { Client, Input, ItemOf, Reply } from '#client';
import { money, plain } from '../terminal.js';
import { clipped, printItems, printJson } from './output.js';
import { watchOf } from './subjects.js';
import type { ListChoice } from './watchlist.js';

export interface TeachOptions extends ListChoice {
  availability?: Input<'teachWatch'>['availability'];
  title?: string;
  wrong?: string;
  undo?: boolean;
  shop?: boolean;
  preview?: boolean;
  json?: boolean;
}

export function amountOf(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const amount = /^\d+(\.\d+)?$/.test(text) ? text : parseMoney(text)?.amount;
  if (!amount) throw new Error(plain(`"${text}" is not an amount such as 19.99.`));
  return amount;
}

const inWords = ({ status, price, currency }: ItemOf<'previewExample'>['after']) =>
  price ? money(price, currency) : status;

export function nowRead({ status, reason, latest, unconfirmed, review }: Reply<'getWatch'>): string {
  const read =
    status === 'ok' && latest
      ? [money(latest.price, latest.currency), review && 'in doubt', latest.availability, latest.title]
      : [reason];
  const shown =
    unconfirmed && !review ? [money(unconfirmed.price, unconfirmed.currency), 'to be confirmed'] : read;
  return plain(`Now read: ${shown.filter(Boolean).join(', ')}`);
}

export async function teach(api: Client, subject: string, price: string | undefined, options: TeachOptions) {
  const { availability, title, shop, json } = options;
  const example = { price: amountOf(price), wrongPrice: amountOf(options.wrong), availability, title };
  if (Object.values(example).some(Boolean) === !!options.undo)
    throw new Error('Give the right price, or --wrong, --availability or --title; or else --undo alone.');
  const before = await watchOf(api, subject, options);

  if (options.undo) {
    const undone = await api.unlessChanged(before).undoExample(before.id);
    return json ? printJson(undone) : console.log(nowRead(undone));
  }
  if (options.preview) {
    const { items } = await api.previewExample(before.id, example);
    return printItems(
      items,
      {
        NOW: (item) => inWords(item.before),
        TAUGHT: (item) => inWords(item.after),
        URL: ({ url }) => clipped(url, 100),
      },
      { json },
      'The shop has no other watch.',
    );
  }
  const watch = await api.teachWatch(before.id, { ...example, scope: shop ? 'shop' : 'watch' });
  if (json) return printJson(watch);
  console.log(nowRead(watch));
  console.error(
    shop
      ? plain(`The other watches of ${watch.shop} are being checked again.`)
      : "This holds for this watch. --preview shows what it would do to the shop's others, and --shop applies it to them.",
  );
}
