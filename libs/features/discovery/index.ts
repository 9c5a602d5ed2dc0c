export { createDiscoveryActions } from './actions.js';
export { createAskActions } from './ask/action.js';
export { gramsOf, indexTermsOf, shopNameOf, type Titled } from './ask/question.js';
export { type Discovery, type Finding, type Proposal, UNFINISHED } from './discovery.js';
export { createDiscover, createLaneSweep } from './lane-job.js';
export { createProposalActions } from './proposal-actions.js';
export type { ClaimedLane, DiscoveryStore, KnownShop, LaneJob } from './store.js';
