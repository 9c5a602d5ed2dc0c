export { askFor } from './ask.js';
export { type Browser, createBrowser } from './browser.js';
export { findBrowser } from './find.js';
export type { Rendering } from './rendering.js';
export type { Failure, FirstPage, Network, Way } from './traffic.js';
