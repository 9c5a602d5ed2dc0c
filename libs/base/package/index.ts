export { builtPath, VERSION } from './package.js';
