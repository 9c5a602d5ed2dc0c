export { memoized, once } from './memo.js';
