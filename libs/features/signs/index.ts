export type { Mark } from './changes.js';
export { createEnrolment } from './enrolment.js';
export type { Bookings } from './pace.js';
export type { SignStore, Watched } from './store.js';
export type { Sweep } from './sweep.js';
export { createSweepJob } from './sweep-job.js';
