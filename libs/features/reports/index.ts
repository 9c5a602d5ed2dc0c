export { createDigestActions } from './digests/actions.js';
export type { Digest } from './digests/digest.js';
export { createDigestSender } from './digests/send-job.js';
export { createExportActions } from './export.js';
export { createCensusJob, registerGauges } from './gauges.js';
export { createOverviewActions, type ProductSums, type UndercutGroup } from './overview.js';
export type { Census, ReportStore } from './store.js';
