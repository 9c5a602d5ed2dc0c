import type { Attribute, SearchQuery, Wish } from '#reading/rules';

const list = (words: string) => words.split(/,\s+/);
const attribute = (name: string, synonyms: string): Attribute => ({
  name,
  synonyms: list(synonyms),
  values: [],
  pattern: null,
});

const BRAND = attribute(
  'brand',
  'manufacturer, make, maker, vendor, marke, hersteller, marque, fabricant, marca, fabricante, merk, marka, producent, бренд, производитель, メーカー, ブランド, 品牌',
);
const CATEGORY = attribute(
  'category',
  'cat, department, dept, section, collection, kategorie, categorie, categoria, kategori, kategoria, rubrik, категория, カテゴリ, 分类',
);
const CONDITION = attribute(
  'condition',
  'cond, zustand, etat, estado, condicion, condizione, staat, stan, состояние, 状態',
);
export const PRICE = attribute(
  'price',
  'cost, budget, preis, prix, precio, prezzo, preco, prijs, pris, cena, цена, 価格, 价格',
);

export const CONDITION_WORDS: Record<NonNullable<SearchQuery['condition']>, string[]> = {
  refurbished: list(
    'refurbished, renewed, reconditioned, generalüberholt, reconditionné, reacondicionado, ricondizionato, recondicionado, odnowiony',
  ),
  used: list(
    'used, pre-owned, preowned, second hand, secondhand, gebraucht, occasion, usado, segunda mano, usato, tweedehands, begagnad, używany, б/у, 中古, 二手',
  ),
  new: list('new, brand new, neu, neuf, nuevo, nuovo, novo, nieuw, ny, nowy, новый, 新品'),
};

export const isRange = ({ min, max }: Wish) => min !== undefined || max !== undefined;
export const namesOfAttribute = ({ name, synonyms }: Attribute) => [name, ...synonyms];

/** The ways in which a shop may write the wanted value. */
export function spellingsOf({ name, is = '' }: Wish): string[] {
  return (name === CONDITION.name && CONDITION_WORDS[is as keyof typeof CONDITION_WORDS]) || [is];
}

/** All that a query asks besides its keywords. `declared` adds what a shop's profile knows of each attribute. */
export function wishesOf(query: SearchQuery, declared: Attribute[] = []): Wish[] {
  const { brand, category, condition, minPrice, maxPrice, attributes = [] } = query;
  // Floats only choose among a form's ranges and filter; no price is made from them.
  const [min, max] = [minPrice, maxPrice].map((amount) =>
    amount === undefined ? undefined : Number(amount),
  );
  const wishes: Wish[] = [
    ...attributes,
    { ...BRAND, is: brand },
    { ...CATEGORY, is: category },
    { ...CONDITION, values: Object.values(CONDITION_WORDS).flat(), is: condition },
    { ...PRICE, min, max },
  ];
  return wishes
    .filter((wish) => wish.is !== undefined || isRange(wish))
    .map((wish) => {
      const known = declared.find(({ name }) => name.toLowerCase() === wish.name.toLowerCase());
      return known
        ? {
            ...wish,
            synonyms: [...wish.synonyms, ...known.synonyms],
            values: [...wish.values, ...known.values],
            pattern: wish.pattern ?? known.pattern,
          }
        : wish;
    });
}
