/** Why a price can be a guess, by the page alone. */
export const PAGE_DOUBTS = {
  'assumed-style': 'Two amounts stand together, and only their look could tell which is the price.',
  'close-rival': 'Another amount looks almost as much like the price.',
  'markup-differs': "The page's markup declares another price than the page shows.",
  'lone-state': "The price is only in the page's script data, and nothing else confirms it.",
  'weak-evidence': 'Little marks the amount as the price, and no markup confirms it.',
  'on-terms': 'Words or a footnote may set terms on the price.',
  'variant-unsure': 'The variants may differ in price, and the page does not say which one this is for.',
} as const;

const OF_READING = {
  ...PAGE_DOUBTS,
  unfinished: 'The page shows its price by script, and not all that it asks for could be had.',
} as const;

/** Those, and why it can be one by what else a watch knows. */
export const DOUBTS = {
  ...OF_READING,
  'last-price-shown': 'The page has changed its form, and still shows the last price beside this lower one.',
  'far-from-history': 'The price is far from the last one.',
  'other-terms': 'The condition, the pack or the tax has changed with the price.',
  'far-from-market': "The price is far from ours and from the other competitors'.",
  'other-product': 'The page seems to be about another product than ours.',
} as const;

export type PageDoubt = keyof typeof PAGE_DOUBTS;
export type Doubt = keyof typeof DOUBTS;

export const reasonOfDoubt = (name: string) => DOUBTS[name as Doubt] ?? name;

/** What is kept of a doubt that a person has settled: it stays settled while the page keeps its form. */
export const settlementOf = (doubt: string, form: string) => `${doubt}:${form}`;

/** Whether a settlement is of a doubt that a page raises by itself. */
export const isOfPage = (settlement: string) => Object.hasOwn(OF_READING, settlement.replace(/:.*/, ''));
