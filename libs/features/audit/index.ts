export { createAuditActions } from './actions.js';
export { audited } from './audited.js';
export { isNamedFor } from './entry.js';
export { ruleDeedOf } from './rule.js';
export type { AuditQuery, AuditStore, Heading } from './store.js';
export { isForAdmins, SUBJECTS } from './subjects.js';
export { type Held, type Judge, judgeOf, valueAt } from './touch.js';
