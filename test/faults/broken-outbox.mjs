// Preloaded to show that the audit can fail: the process clears one outbox without copying its events.
import { Collection } from 'mongodb';

const { insertMany } = Collection.prototype;
let isBroken = true;

Collection.prototype.insertMany = function (...args) {
  if (!isBroken || this.collectionName !== 'events') return insertMany.apply(this, args);
  isBroken = false;
  return Promise.resolve();
};
