export { digestMessage } from './content.js';
export {
  beginAttempt,
  CHANNELS,
  type Channel,
  type Digest,
  type DigestSettings,
  editDigest,
  endAttempt,
  newDigest,
  type Outcome,
  requestSend,
  statusOf,
} from './digest.js';
export { type Smtp, sendEmail } from './mailer.js';
