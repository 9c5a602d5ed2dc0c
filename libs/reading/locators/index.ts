export { readGuided } from './read.js';
export { MIN_LOST_PAGES, type Repair, repair, type Witness } from './repair.js';
export { type Taught, type Teaching, teach } from './teach.js';
export { type View, viewOf } from './view.js';
