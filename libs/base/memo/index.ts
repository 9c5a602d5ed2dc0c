export { memoized, perObject } from './memo.js';
