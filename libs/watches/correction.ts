import { isDeepStrictEqual } from 'node:util';
import { type Answer, failedReading } from '#lookup';
import { compareAmounts } from '#money';
import type { Recipe, ShopProfile } from '#profiles';
import type { Misreading, Watch } from './watch.js';

/** An answer, with the recipe that it was read by. */
export interface Checked extends Answer {
  recipe?: Pick<Recipe, 'profileVersion' | 'requestKey' | 'guide'>;
}

type Priced = Pick<Answer, 'price' | 'currency'>;

const isSamePrice = (a: Priced, b: Priced) =>
  a.price !== null && b.price !== null && a.currency === b.currency && compareAmounts(a.price, b.price) === 0;

/** Whether the page is read in another way than at the watch's last price. */
export function isEdited({ latest, former, profileVersion, locating }: Watch, shop: ShopProfile): boolean {
  // A repair carries on from prices that locators had read. Any other price it may well correct.
  const changedIn = locating === null ? shop.version : shop.editedVersion;
  return latest !== null && (former !== null || profileVersion < changedIn);
}

/** Whether the rules from before an edit made something else of the same bytes. */
const readsOtherwise = (answer: Answer) => !!answer.former && !isSamePrice(answer.former, answer);

/** Whether the watch has moved on to other rules while this check was under way. */
export function isOutdated(watch: Watch, { recipe }: Checked): boolean {
  return (
    !!recipe &&
    (recipe.profileVersion < watch.profileVersion || !isDeepStrictEqual(recipe.guide.own, watch.rules))
  );
}

/** An edit is a correction once. If another reading took it in while this check was under way, a new price is the shop's. */
export function withoutSettledEdit(watch: Watch, read: Checked): Checked {
  const { former: _, ...plain } = read;
  return watch.former === null && watch.profileVersion === read.recipe?.profileVersion ? plain : read;
}

/** A shop is taught because automatic extraction misreads it, so that cannot change a price that locators read. */
export function withoutGuess(watch: Watch, answer: Checked): Checked {
  const isGuess =
    answer.status === 'ok' &&
    answer.locating === 'lost' &&
    watch.locating !== null &&
    !readsOtherwise(answer);
  if (!isGuess || (watch.latest && isSamePrice(watch.latest, answer))) return answer;
  const reason = "The shop's locators no longer find the price on this page.";
  return { ...answer, ...failedReading('no-price', reason, answer.observedAt) };
}

/** What the watch remembers of how its page was read. */
export function recipeMemory(watch: Watch, answer: Checked) {
  const { status, locating = null, recipe } = answer;
  const isAfresh = status === 'ok' && readsOtherwise(answer);
  const lost = watch.locating === null || isAfresh ? null : locating;
  const read = { locating: locating === 'lost' ? lost : status === 'ok' ? locating : watch.locating };
  if (status !== 'ok' || !recipe) return read;
  return { ...read, former: null, profileVersion: recipe.profileVersion, requestKey: recipe.requestKey };
}

export interface Correction {
  /** The price changed because of an edit, not at the shop. */
  ofPrice: boolean;
  ofStock: boolean;
  misreading: Misreading | undefined;
}

/** What of a good reading's news is due to a user's edit. */
export function correctionOf(watch: Watch, answer: Checked): Correction {
  const { former, recipe, price, availability, observedAt } = answer;
  // Another region's page cannot be read both ways, so all that differs is put down to the edit.
  const isOtherPage = !!recipe && recipe.requestKey !== watch.requestKey && !watch.moved;
  const isNewPrice = !!watch.latest && !isSamePrice(watch.latest, answer);
  // After a change of URL, the history is another page's, of which these bytes say nothing.
  const wasMisread =
    isNewPrice && readsOtherwise(answer) && !watch.moved && !!former?.price && price !== null;
  const since = watch.correctedAt ?? new Date(0);
  return {
    ofPrice: isNewPrice && (readsOtherwise(answer) || isOtherPage),
    ofStock: isOtherPage || (!!former && former.availability !== availability),
    misreading: wasMisread ? { watchId: watch.id, since, until: observedAt, rightPrice: price } : undefined,
  };
}
