export * from '../base/package/package.js';
