import { RE2JS } from 're2js';
import { findMoney } from '#base/money';
import { fold } from '#base/text';
import type { FormField, Option, Wish } from '#reading/rules';
import { ANY, AT_LEAST, PRESENTATION, UP_TO } from '../vocabulary.js';
import { isSameWording, mentions } from '../words.js';
import { spacedName } from './learn.js';
import { isRange, namesOfAttribute, PRICE, spellingsOf } from './query.js';

const MIN_STEM_CHARS = 4;

export const isChoice = ({ kind }: FormField) => kind === 'one' || kind === 'many';
export const textOf = ({ label, value }: Option) => label || value;

/** The option that restricts nothing. An empty one is only a prompt where the field is required. */
export function anyOf({ options, required }: FormField): Option | undefined {
  const saysAny = (option: Option) => {
    const words = fold(textOf(option));
    // "All Clad" is a brand, unless it heads the list.
    return (
      ANY.whole.test(words) ||
      (ANY.starting.test(words) && (option === options[0] || /^(?:|0|-1|\*|all|any)$/i.test(option.value)))
    );
  };
  return options.find((option) => (option.value === '' ? !required : saysAny(option)));
}

export const realOptions = (field: FormField) =>
  field.options.filter((option) => option.value !== '' && option !== anyOf(field));

export const isPresentation = ({ name, label }: FormField) =>
  PRESENTATION.within.test(spacedName(name)) || PRESENTATION.starting.test(fold(label));

/** Whether a field is the lower or the upper end of a range. */
export function endOf({ name, label }: FormField): 'min' | 'max' | null {
  for (const words of [spacedName(name).replace(/(min|max|from)/g, ' $1 '), fold(label)]) {
    const [isMin, isMax] = [AT_LEAST.within.test(words), UP_TO.within.test(words)];
    if (isMin !== isMax) return isMin ? 'min' : 'max';
  }
  return null;
}

function isNamed({ name, label }: FormField, wish: Wish): boolean {
  return namesOfAttribute(wish).some(
    (word) =>
      mentions(`${spacedName(name)} , ${label}`, word) ||
      (word.length >= MIN_STEM_CHARS && fold(name).includes(fold(word))),
  );
}

function looksLike(option: Option, wish: Wish): boolean {
  const text = textOf(option);
  if (wish.name === PRICE.name) return findMoney(text).length > 0;
  return (
    wish.values.some((value) => isSameWording(text, value)) ||
    (!!wish.pattern && RE2JS.compile(wish.pattern).matcher(text).find())
  );
}

/** The fields that stand for an attribute: by name or label, or else by their options. */
export function fieldsFor(wish: Wish, fields: FormField[]): FormField[] {
  const candidates = fields.filter((field) => !(isChoice(field) && isPresentation(field)));
  const named = candidates.filter((field) => isNamed(field, wish));
  if (named.length > 0) {
    // In "Price from … to …", the second field does not repeat the name.
    const following = candidates[candidates.indexOf(named[0] as FormField) + 1];
    const isPair =
      isRange(wish) &&
      named.length === 1 &&
      endOf(named[0] as FormField) !== 'max' &&
      following &&
      /^\W*\p{L}*\W*$/u.test(following.label) &&
      endOf(following) === 'max';
    return isPair ? [...named, following] : named;
  }
  return candidates.filter((field) => {
    const options = realOptions(field);
    const hasWanted =
      !isRange(wish) &&
      options.some((option) => spellingsOf(wish).some((one) => isSameWording(textOf(option), one)));
    return hasWanted || 2 * options.filter((option) => looksLike(option, wish)).length > options.length;
  });
}
