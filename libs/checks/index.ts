export {
  type CheckParts,
  type CheckWatches,
  createCheckWatches,
} from '../features/watches/checks/check-watches.js';
export { currentRecipe, type Recipes, storedRecipe } from '../features/watches/checks/recipes.js';
