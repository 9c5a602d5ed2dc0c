export { createAssortmentActions } from './actions.js';
export type { Assortment, Harvest, Item, Listed, Source, Step, StoredStep } from './assortment.js';
export { matchesOf, settled } from './match/match.js';
export { createRange } from './match/range.js';
export { createAssortmentRead } from './read-job.js';
export type { View } from './shapes.js';
export type { AssortmentStore, ItemFilter } from './store.js';
export { createVisitor, type Miss, type VisitorParts } from './visitor.js';
