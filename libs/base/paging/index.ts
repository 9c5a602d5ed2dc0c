export { allOf, batchesOf, eachOf, type Listed, MAX_LIMIT, mapListed, type Paging } from './paging.js';
