export { type Smtp, sendEmail } from '../features/notify/mailer.js';
export { digestMessage } from '../features/reports/digests/content.js';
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
} from '../features/reports/digests/digest.js';
