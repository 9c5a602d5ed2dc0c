// Processes take their time from one clock, but not at one instant.
const TOLERANCE_MS = 5000;

/** What is dated later than this was dated by a clock that has since been set back. */
export const futureFrom = (now: Date) => new Date(now.getTime() + TOLERANCE_MS);

export const isFromFuture = (time: Date, now: Date) => time > futureFrom(now);
