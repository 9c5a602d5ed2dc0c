// Preloaded to kill its process at a write of products: DIE_AT is such as "before insertMany 2", or "after".
import { Collection } from 'mongodb';

const [when, method, number] = process.env.DIE_AT.split(' ');
const write = Collection.prototype[method];
let calls = 0;

Collection.prototype[method] = async function (...args) {
  const isIt = this.collectionName === 'products' && ++calls === Number(number);
  if (isIt && when === 'before') process.kill(process.pid, 'SIGKILL');
  const result = await write.apply(this, args);
  if (isIt) process.kill(process.pid, 'SIGKILL');
  return result;
};
