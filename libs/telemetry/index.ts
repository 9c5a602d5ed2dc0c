export { createLogger, type Logger, quietErrorLog } from './logger.js';
export { createMetrics, type Metrics } from './metrics.js';
