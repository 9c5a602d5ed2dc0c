export { openQueues, type Queues } from './queues.js';
export { RedisAway } from './redis.js';
