export { type Actions, createActions } from './actions.js';
