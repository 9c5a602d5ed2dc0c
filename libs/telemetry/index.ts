export { createLogger, LOG_LEVELS, type Logger, quietErrorLog } from './logger.js';
export { createMetrics, type Metrics } from './metrics.js';
export { VERSION } from './version.js';
