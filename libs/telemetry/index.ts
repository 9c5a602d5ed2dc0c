export { createLogger, type Logger, quietErrorLog } from '../base/telemetry/logger.js';
export { createMetrics, type Metrics } from '../base/telemetry/metrics.js';
export { createProgress } from '../base/telemetry/progress.js';
export { type Readiness, type Trouble, watchReadiness } from '../base/telemetry/readiness.js';
