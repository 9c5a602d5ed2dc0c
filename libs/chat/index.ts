export { CHAT_FORMATS, type ChatFormat, chatRequest } from '../features/notify/chat/formats.js';
export { inert } from '../features/notify/chat/inert.js';
export {
  addToTally,
  EMPTY_TALLY,
  headingOf,
  type Message,
  messageOf,
  moreOf,
  numeral,
  type Tally,
  textOf,
} from '../features/notify/chat/message.js';
export { isReadyToSend, type Streak, streakAfter } from '../features/notify/chat/pace.js';
