export type { Alert, Baseline, Drop, DropReason } from '../features/watches/alerts/alert.js';
export { releaseTimesOf } from '../features/watches/alerts/cooldown.js';
export { compareIdentities, type Identity, mayBeSameProduct } from '../features/watches/alerts/identity.js';
export { MAX_LOWEST_IN_DAYS } from '../features/watches/alerts/lows.js';
export { afresh, putOff, type Tracking, track, UNTRACKED } from '../features/watches/alerts/track.js';
