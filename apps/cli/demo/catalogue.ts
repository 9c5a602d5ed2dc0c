import { createHash } from 'node:crypto';
import { GTINS, TWISTS, type Twist } from './twists.js';

export const DAYS = 90;
const UNWATCHED_SHARE = 0.2;

/** SKU, brand, name, category, and the usual price in whole euros. All are made up. */
const GOODS = [
  ['NV-K17', 'Norvik', 'Kettle 1.7 l, steel', 'Kettles', 60],
  ['NV-G09', 'Norvik', 'Gooseneck kettle 0.9 l', 'Kettles', 95],
  ['NV-T2', 'Norvik', 'Toaster, 2 slots', 'Toasters', 55],
  ['NV-T4', 'Norvik', 'Toaster, 4 slots', 'Toasters', 85],
  ['NV-B12', 'Norvik', 'Blender 1200 W', 'Mixers', 140],
  ['CL-E1', 'Calduro', 'Espresso machine Uno', 'Coffee', 450],
  ['CL-E2', 'Calduro', 'Espresso machine Duo', 'Coffee', 790],
  ['CL-G40', 'Calduro', 'Burr grinder 40 mm', 'Coffee', 180],
  ['CL-M6', 'Calduro', 'Moka pot, 6 cups', 'Coffee', 35],
  ['CL-F1', 'Calduro', 'Milk frother', 'Coffee', 65],
  ['EH-D26', 'Eisenhain', 'Cast-iron casserole 26 cm', 'Cookware', 200],
  ['EH-P28', 'Eisenhain', 'Frying pan 28 cm', 'Cookware', 70],
  ['EH-W32', 'Eisenhain', 'Wok 32 cm', 'Cookware', 90],
  ['EH-S5', 'Eisenhain', 'Saucepan set, 5 pieces', 'Cookware', 250],
  ['TK-C20', 'Tokiwara', "Chef's knife 20 cm", 'Knives', 120],
  ['TK-S18', 'Tokiwara', 'Santoku 18 cm', 'Knives', 110],
  ['TK-B23', 'Tokiwara', 'Bread knife 23 cm', 'Knives', 75],
  ['TK-W1', 'Tokiwara', 'Whetstone 1000/6000', 'Knives', 45],
  ['MB-S5', 'Marbeau', 'Stand mixer 5 l', 'Mixers', 520],
  ['MB-H3', 'Marbeau', 'Hand mixer', 'Mixers', 50],
  ['MB-P2', 'Marbeau', 'Food processor 2.4 l', 'Mixers', 230],
  ['MB-K15', 'Marbeau', 'Glass kettle 1.5 l', 'Kettles', 70],
] as const;

/** `level` is how dear a shop usually is, and `range` the share of the goods that are watched there. */
export const SHOPS = [
  { host: 'kitchen-depot.example', currency: 'EUR', level: 1.05, range: 1 },
  { host: 'home-and-hearth.example', currency: 'EUR', level: 1.08, range: 1 },
  { host: 'bargain-barn.example', currency: 'EUR', level: 1.01, range: 0.6 },
  { host: 'galley.example', currency: 'EUR', level: 1.04, range: 0.6 },
  { host: 'british-cookshop.example', currency: 'GBP', level: 0.9, range: 0.25 },
];

/** Pounds for a euro. */
export const poundsOn = (day: string) =>
  (0.86 + 0.02 * chance('pound', day.slice(0, 9)) + 0.004 * chance('pound', day)).toFixed(5);

/** A number from 0 to 1 that looks random, and is the same in every demo. */
const chance = (...about: unknown[]) =>
  createHash('sha1').update(about.join()).digest().readUInt32BE() / 2 ** 32;

const priceTag = (euros: number) => `${Math.round(euros) - 1}.90`;

function shelfOf(
  sku: string,
  usual: number,
  { host, currency, level }: Omit<(typeof SHOPS)[number], 'range'>,
  twist?: Twist,
) {
  const offset = Math.floor(chance(sku, host, 'offset') * 30);
  const fate = twist ? 0.5 : chance(sku, host, 'fate');
  return {
    host,
    currency,
    twist,
    /** What has become of the page in the last days. */
    trouble: fate < 0.03 ? ('gone' as const) : fate < 0.06 ? ('blocked' as const) : null,
    /** Today its page has a lower amount too, and nothing says which is the price. */
    isUnclear: fate > 0.96,
    /** Day 0 is the first of the history, and `DAYS` today. */
    on(day: number) {
      const [month, week] = [Math.floor((day + offset) / 30), Math.floor((day + offset) / 7)];
      const drift = 0.95 + 0.1 * chance(sku, host, 'month', month);
      const sale = chance(sku, host, 'sale', week) < 0.08 ? 0.86 : 1;
      return {
        price: priceTag(usual * (twist?.level ?? level) * drift * sale),
        isInStock: !!twist || chance(sku, host, 'stock', week) > 0.06,
      };
    },
  };
}

/** The shops that have a good, with the share of their range that is watched raised by `more`. */
function shelvesOf(sku: string, usual: number, more: number) {
  const twists = new Map(TWISTS.flatMap(([of, host, twist]) => (of === sku ? [[host, twist]] : [])));
  const ordinary = SHOPS.filter(({ host, range }) => chance(sku, host) < range + more).map(
    ({ host }) => host,
  );
  return [...new Set([...ordinary, ...twists.keys()])].map((host) => {
    const shop = SHOPS.find((one) => one.host === host) ?? { host, currency: 'EUR', level: 1 };
    return shelfOf(sku, usual, shop, twists.get(host));
  });
}

export const CATALOGUE = GOODS.map(([sku, brand, name, category, usual]) => ({
  sku,
  fields: {
    name: `${brand} ${name}`,
    brand,
    category,
    gtin: GTINS[sku as keyof typeof GTINS] ?? null,
    size: sku === 'TK-W1' ? 1 : null,
    cost: (usual * 0.62).toFixed(2),
    map: ['Calduro', 'Marbeau'].includes(brand) ? (usual * 0.9).toFixed(2) : null,
  },
  ourPriceOn: (day: number) => priceTag(usual * (0.96 + 0.06 * chance(sku, 'ours', Math.floor(day / 35)))),
  shelves: shelvesOf(sku, usual, 0),
  /** The watched shelves, and some more for a discovery to find. */
  stocked: shelvesOf(sku, usual, UNWATCHED_SHARE),
}));

export type Good = (typeof CATALOGUE)[number];
