export { type Browser, createBrowser } from './browser.js';
export { findBrowser } from './find.js';
export type { Rendering } from './rendering.js';
export { askFor, type Failure, type FirstPage, type Network, type Way } from './traffic.js';
