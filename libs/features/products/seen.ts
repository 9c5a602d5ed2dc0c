import { seesCosts, type Viewer } from '#features/access';

const OF_COSTS = ['cost', 'costCurrency', 'marginPercent', 'currentMarginPercent'];

/** A product, or a row about one, as the viewer may see it. */
export function seenBy<Row extends object>(viewer: Viewer, row: Row): Row {
  if (seesCosts(viewer)) return row;
  return {
    ...row,
    ...Object.fromEntries(OF_COSTS.filter((field) => field in row).map((field) => [field, null])),
  };
}
