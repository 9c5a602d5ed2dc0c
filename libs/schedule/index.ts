export { DURATION_FORMAT, parseDurationMs } from '../base/schedule/duration.js';
export { futureFrom, isFromFuture } from '../base/schedule/future.js';
export { nextFiring, nextTurn } from '../base/schedule/next-turn.js';
export {
  parseSchedule,
  type Schedule,
  ScheduleError,
  type ScheduleRequest,
} from '../base/schedule/schedule.js';
