export { faultOfLocator } from './fault.js';
