export type { NewJob } from './job-queue.js';
export { type CheckJob, type DeliveryJob, openQueues, type Queues } from './queues.js';
export { RedisAway } from './redis.js';
export { LEASE_MS } from './shop-slots.js';
export { ShopBusy } from './shop-turns.js';
