export { fold } from './fold.js';
export { spanInWords } from './span.js';
