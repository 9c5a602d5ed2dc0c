import type { Claim } from '../markup/claims.js';
import { asKey, choicesIn, choicesWithSize, sizeInPath } from '../markup/variant.js';
import type { Scene } from '../scene.js';
import type { Fragment } from '../visible/fragments.js';
import { type Option } from '../visible/pickers.js';
import { isStanding, sameAmount } from './candidate.js';

const VARIANT_ID = /^(?:variant|variation)(?:_?id)?$/i;
const VARIANT_FIELD = /^(?:id|(?:variant|variation)(?:_?id)?)$/i;

/** A list without a selection shows its first option, unless that only asks to choose. */
function shownOption(picker: Option[]): Option | undefined {
  const [first] = picker;
  const isDefault = first?.element.tagName === 'option' && !first.isDisabled;
  const shown = picker.find(({ isSelected }) => isSelected) ?? (isDefault ? first : undefined);
  return /^0?$/.test(shown?.element.attribs.value ?? 'none') ? undefined : shown;
}

/** Whether the URL gives a variant's id, of the form of those that the page lists, and none of them. */
function namesUnlistedVariant({ page }: Scene, claims: Claim[], pickers: Option[][]): boolean {
  const id = asKey([...(page.url?.searchParams ?? [])].find(([key]) => VARIANT_ID.test(key))?.[1] ?? '');
  const picksVariant = ({ element: { attribs, parent } }: Option) =>
    VARIANT_FIELD.test(attribs.name ?? parent?.attribs.name ?? '');
  const listed = [
    ...claims.flatMap(({ offer }) => [
      ...(offer.keys ?? []),
      ...choicesIn(URL.parse(offer.url ?? '', page.url?.href)),
    ]),
    ...pickers.flat().flatMap((option) => (picksVariant(option) ? option.keys : [])),
  ];
  const isAlike = (key: string) => /^\d+$/.test(key) && key.length === id.length;
  return isAlike(id) && listed.some(isAlike) && !listed.includes(id);
}

/** Whether the price shown is declared only at addresses that end in another size than the page's. */
function isOfOtherSize({ page, fragments }: Scene, claims: Claim[]): boolean {
  const own = sizeInPath(page.url);
  const sizes = claims.map(({ offer, product }) =>
    sizeInPath(URL.parse(offer.url ?? product.url ?? '', page.url?.href)),
  );
  const isDeclared = (shown: Fragment) => claims.some((claim) => sameAmount(claim, shown));
  return (
    !!own &&
    sizes.length > 0 &&
    sizes.every((size) => size && size !== own) &&
    fragments.filter(isStanding).every(isDeclared)
  );
}

/**
 * What the page shows, if its URL names a variant that its data does not price: `another` variant, or `none`
 * in particular. Null if the URL names none, or all cost the same.
 */
export function shownInsteadOfNamed(scene: Scene): 'another' | 'none' | null {
  const choices = choicesWithSize(scene.page.url);
  const own = scene.claims.filter(({ isOfMainProduct }) => isOfMainProduct);
  if (choices.size === 0 || own.some(({ variant }) => variant === 'in-url')) return null;
  const [first] = own;
  const listed = own.filter(({ source }) => source === first?.source);
  if (first && listed.length > 1 && own.every((claim) => sameAmount(claim, first))) return null;
  const pickers = scene.pickers();
  if (namesUnlistedVariant(scene, listed.length > 1 ? own : [], pickers) || isOfOtherSize(scene, own))
    return 'another';

  const isNamed = ({ keys }: Option) => keys.filter((key) => choices.has(key)).length;
  const shown = pickers.flatMap((picker) => {
    const fits = picker.map(isNamed);
    const [best, option] = [Math.max(...fits), shownOption(picker)];
    return best === Math.min(...fits) || (option && isNamed(option) === best) ? [] : [option];
  });
  return shown.some(Boolean) ? 'another' : shown.length > 0 ? 'none' : null;
}
