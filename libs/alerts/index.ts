export type { Alert, Baseline, Drop, DropReason } from './alert.js';
export { compareIdentities, type Identity, type Tracking, track, UNTRACKED } from './track.js';
