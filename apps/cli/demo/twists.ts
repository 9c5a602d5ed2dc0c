import type { Offer } from '#reading/model';

/** The shipping counts once the basis is set to `delivered`. */
export const TERMS = {
  vatPercent: 19,
  ourSellerNames: ['Cook & Co'],
  ourShipping: '4.90',
  shops: [
    { shop: 'home-and-hearth.example', shipping: '5.95', freeOver: '100' },
    { shop: 'british-cookshop.example', shipping: '9.00' },
  ],
};

/** How a page differs from our product. `level` is its price in times the usual one. */
export interface Twist {
  level: number;
  title?: string;
  facts?(price: string): Partial<Offer>;
}

const share = (price: string, level: number) => (Number(price) * level).toFixed(2);
const stall = (name: string, price: string) => ({
  name,
  price,
  shipping: null,
  condition: null,
  availability: null,
});
const variant = (name: string, gtin: string, price: string) => ({
  name,
  gtin,
  price,
  sku: null,
  availability: 'InStock' as const,
});

/** Made up, under the prefix that GS1 keeps for examples. */
export const GTINS = {
  'NV-K17': '9521234500018',
  filter: '9521234500025',
  'EH-P28': '9521234500032',
  smallPan: '9521234500049',
};

/** Pages whose price cannot be held against ours as it stands: a SKU, a shop, and how. */
export const TWISTS: [string, string, Twist][] = [
  ['NV-K17', 'bargain-barn.example', { level: 0.62, facts: () => ({ condition: 'used' }) }],
  [
    'NV-K17',
    'galley.example',
    { level: 0.1, title: 'Norvik Limescale filter', facts: () => ({ gtin: GTINS.filter }) },
  ],
  [
    'NV-K17',
    'home-and-hearth.example',
    { level: 1.08, facts: (price) => ({ couponPrice: share(price, 0.8) }) },
  ],
  ['NV-K17', 'kitchen-depot.example', { level: 1.05, facts: () => ({ shipping: '6.95' }) }],
  ['NV-K17', 'british-cookshop.example', { level: 0.86 }],
  ['NV-K17', 'trade-kitchen.example', { level: 0.88, facts: () => ({ taxIncluded: false }) }],
  [
    'NV-K17',
    'megamarket.example',
    {
      level: 1.1,
      facts: (price) => ({
        sellers: [
          stall('Megamarket', price),
          stall('Cook & Co', share(price, 0.86)),
          stall('Pots Direct', share(price, 0.9)),
        ],
      }),
    },
  ],
  [
    'TK-W1',
    'trade-kitchen.example',
    { level: 2.8, title: 'Tokiwara Whetstone 1000/6000, pack of 3', facts: () => ({ quantity: 3 }) },
  ],
  [
    'EH-P28',
    'galley.example',
    {
      level: 0.8,
      title: 'Eisenhain Frying pan',
      facts: (price) => ({
        gtin: GTINS.smallPan,
        variants: [
          variant('24 cm', GTINS.smallPan, price),
          variant('28 cm', GTINS['EH-P28'], share(price, 1.3)),
        ],
      }),
    },
  ],
];
