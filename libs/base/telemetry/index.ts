export { createLogger, type Logger, quietErrorLog } from './logger.js';
export { createMetrics, type Metrics, type Sample } from './metrics.js';
export { createProgress } from './progress.js';
export { type Readiness, watchReadiness } from './readiness.js';
