export {
  CAUSES,
  EMPTY_PROFILE,
  type Market,
  type Profile,
  type ProfileVersion,
} from '../features/shops/profile/profile.js';
export { marketIdOf, PLAIN_RECIPE, type Recipe, recipeOf } from '../features/shops/profile/recipe.js';
export { NO_PROFILE, revised } from '../features/shops/profile/version.js';
export { hasNewSecrets, marketFor, secretsOf } from '../features/watches/market/market.js';
export { exported, imported, MASK, MaskedValue, masked, unmasked } from '../features/watches/market/masks.js';
