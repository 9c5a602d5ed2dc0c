export type { Alert, Baseline, Drop, DropReason } from './alert.js';
export { admitDrop, type Cooldown, endCooldowns, type PricedDrop, releaseAtOf } from './cooldown.js';
export { MAX_LOWEST_IN_DAYS } from './lows.js';
export { compareIdentities, type Identity, type Tracking, track, UNTRACKED } from './track.js';
