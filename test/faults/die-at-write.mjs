// Preloaded to kill its process at its first write of products: DIE_AT is such as "before insertMany", or "after".
import { Collection } from 'mongodb';

const [when, method] = process.env.DIE_AT.split(' ');
const write = Collection.prototype[method];
let isDying = false;

Collection.prototype[method] = async function (...args) {
  if (this.collectionName !== 'products') return write.apply(this, args);
  // The other batches of a bulk action are recorded as intended, and never sent.
  if (isDying) return new Promise(() => null);
  isDying = true;
  if (when === 'after') await write.apply(this, args);
  process.kill(process.pid, 'SIGKILL');
  return new Promise(() => null);
};
