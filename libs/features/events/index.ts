export { eventId, firstEventIdAt, newId, sortableTime } from './ids.js';
export { type Lineage, lineageAt, published, stemOf, type Traces } from './lineage.js';
export * from './outbox.js';
export { createOnRelayed, createOutboxSweep, type Relayed } from './relay.js';
export * from './union.js';
