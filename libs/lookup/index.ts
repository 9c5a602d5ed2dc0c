export {
  createLookup,
  type Flights,
  type LookUp,
  type PageRecords,
  type Query,
  recordKey,
} from '../reading/lookup/lookup.js';
export { createPageReader, type PageReader, type ReadPage } from '../reading/lookup/page-reader.js';
export { type Download, pageOptionsOf, readingOfResponse } from '../reading/lookup/response.js';
export { UnreadablePage } from '../reading/lookup/scratch-pool.js';
export { PATTERN_USES, type Validity } from '../reading/lookup/validity.js';
export {
  type Answer,
  failedReading,
  isSamePrice,
  type PageRecord,
  type Reading,
  STATUSES,
  type Status,
  TIERS,
  type Tier,
} from '../reading/model/reading.js';
