import { fold } from '#base/text';
import { phrases, shownText } from '#reading/page';
import { QUANTITY_LABEL } from '../vocabulary/labels.js';
import { clue, type Detail } from './detail.js';
import { declaredForPrice, labelled, type View } from './view.js';

const PACK = phrases({
  en: '# pack, # pk, # count, # ct, pack of #, box of #, case of #, carton of #, bag of #, set of #, # per pack, # per box, #/box, #/pk, #/pkg, # rolls, # capsules, # tablets, # bottles, # cans',
  de: '#er pack*, #er set, #er karton, #er box, # stuck, # stk, packung mit #, # rollen, # kapseln, # tabletten, # flaschen, # dosen',
  romance: `lot de #, pack de #, boite de #, paquet de #, carton de #, set de #, paquete de #, caja de #, juego de #, # unidades, # uds, # unites, confezione da #, set da #, set di #, # pezzi, # pz, kit com #, caixa com #,
    # capsulas, # gelules, # comprimes, # rouleaux, # rollos, # capsule, # bouteilles, # botellas, # bottiglie`,
  north: '# stuks, set van #, doos van #, # st, # pak, # kpl',
  central: "# szt, # sztuk*, # ks, # kusu, # db, # buc, # шт, # штук*, # adet, #'li, #'lu",
  cjk: '#個入, #本入, #枚入, #袋入, #個セット, #本セット, #枚セット, #入, #개입, #개, #件装, #瓶, #包, #罐, #支装',
});
const PACKS = new RegExp(PACK.within, 'g');
// "6 x 330 ml" and "330 ml x 6", but not "20 x 30 cm".
const MEASURE = String.raw`\d[\d.,]* ?(?:ml|cl|l|g|kg|oz|fl\.? ?oz|мл|л|г)(?![\p{L}])`;
const TIMES = new RegExp(
  String.raw`(?<![\p{L}\d.,]|[x×] ?)(\d{1,3}) ?[x×х] ?${MEASURE}|${MEASURE} ?[x×х] ?(\d{1,3})(?![\d.,]| ?[cm]m)`,
  'u',
);
// What a set or a holder has so many of is not what is sold.
const NOT_A_PACK =
  /(?:for|fur|pour|para|per|voor|do|dla|holds|up to|bis|mit|with|avec|con|incl\.?|inkl\.?|ab|min\.?|\+|[x×/]) ?$|\d[.,-]$/;
const MAX_QUANTITY = 9999;

/** `matchAll` would copy the expression, and one of this size takes long to compile. */
function matchesOf(expression: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = expression.exec(text); match; match = expression.exec(text)) matches.push(match);
  return matches;
}

function packIn(text: string | null | undefined): number | null {
  const words = fold(text ?? '');
  if (!/\d/.test(words)) return null;
  const times = TIMES.exec(words);
  if (times) return Number(times[1] ?? times[2]);
  const counts = matchesOf(PACKS, words)
    .filter(({ index }) => !NOT_A_PACK.test(words.slice(0, index)) && !/[a-z\d]$/.test(words.slice(0, index)))
    .map(([phrase]) => Number(/[\d.,]*\d/.exec(phrase)?.[0].replace(/[.,](?=\d{3})/, '')));
  return new Set(counts).size === 1 ? (counts[0] ?? null) : null;
}

function optionNames({ picked, fragments, page }: View): string[] {
  const selected = fragments.flatMap(({ choice, option }) => (choice === 'selected' && option ? option : []));
  const names = picked.flatMap(({ name, keys = [] }) => name ?? keys.filter((key) => /\D/.test(key)));
  return picked.length > 0 ? names : selected.map((option) => shownText(page.visible, option));
}

export const QUANTITY: Detail<number> = {
  finders: [
    {
      name: 'in-the-variant',
      reason: 'The name of the selected variant gives it.',
      offers: (view) => optionNames(view).map((name) => clue(packIn(name), name)),
    },
    {
      name: 'in-the-title',
      reason: 'The title gives it.',
      offers: ({ offer: { title } }) => [clue(packIn(title), title)],
    },
    {
      name: 'declared',
      reason: 'The markup says that the offer includes so many.',
      offers: (view) => [declaredForPrice(view, 'quantity')],
    },
    {
      name: 'labelled',
      reason: 'The page labels it as the size of the pack.',
      offers: (view) =>
        labelled(view, QUANTITY_LABEL).map(({ value, text }) =>
          clue(/^\d+$/.test(value) ? Number(value) : packIn(value), text),
        ),
    },
  ],
  sieves: [
    {
      name: 'not-a-count',
      reason: 'It is no whole number of a size that packs have.',
      discards: (count) => !Number.isInteger(count) || count < 1 || count > MAX_QUANTITY,
    },
  ],
};
