import { createPeopleActions, createTokenActions } from '#features/access';
import { createAssortmentActions } from '#features/assortments';
import { audited, createAuditActions } from '#features/audit';
import { createCatalogueActions, createFeedActions } from '#features/catalogue';
import { createRateActions } from '#features/comparison';
import { createAskActions, createDiscoveryActions, createProposalActions } from '#features/discovery';
import { createEventActions, createWebhookActions } from '#features/notify';
import { createProductActions, createProductHistoryActions } from '#features/products';
import {
  createDigestActions,
  createExportActions,
  createOverviewActions,
  createReportActions,
} from '#features/reports';
import { createPriceFileActions, createRuleActions, createSuggestionActions } from '#features/repricing';
import {
  createConfirmActions,
  createPriceActions,
  createProfileActions,
  createShopActions,
  createTeachingActions,
  createUndoActions,
} from '#features/shops';
import { createManyWatchesActions, createWatchActions, createWatchlistActions } from '#features/watches';

const FEATURES = [
  createTokenActions,
  createPeopleActions,
  createWebhookActions,
  createEventActions,
  createWatchlistActions,
  createWatchActions,
  createManyWatchesActions,
  createShopActions,
  createProfileActions,
  createTeachingActions,
  createUndoActions,
  createConfirmActions,
  createPriceActions,
  createRateActions,
  createProductActions,
  createProductHistoryActions,
  createDiscoveryActions,
  createProposalActions,
  createAskActions,
  createCatalogueActions,
  createFeedActions,
  createAssortmentActions,
  createRuleActions,
  createSuggestionActions,
  createPriceFileActions,
  createOverviewActions,
  createReportActions,
  createExportActions,
  createDigestActions,
  createAuditActions,
] as const;

type AllOf<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Feature = (typeof FEATURES)[number];

export type Actions = AllOf<ReturnType<Feature>>;

/** Every use case. Each feature takes of the parts only what it declares. */
export const createActions = (parts: AllOf<Parameters<Feature>[0]>): Actions =>
  audited(Object.assign({}, ...FEATURES.map((create) => create(parts))), parts.store);
