import { judgeOf, SUBJECTS } from '#features/audit';
import type { Collections } from '../collections.js';
import { currentAct } from './acts.js';
import type { Recorder } from './recorder.js';
import { type Plain, writesOf } from './writes.js';

const WRITES = /^(?:insert|update|replace|delete|findOneAnd|bulkWrite)/;

/** The same collections, of which the audited ones record what is written to them during an act. */
export function withAudit(collections: Collections, { record }: Recorder): Collections {
  function audited([name, plain]: [string, Plain]) {
    const subject = SUBJECTS[name];
    if (!subject) return [name, plain];
    function get(_: Plain, key: string | symbol) {
      const act = currentAct();
      const judge =
        act && subject && typeof key === 'string' && WRITES.test(key) && judgeOf(subject, act.deed);
      if (judge)
        return Reflect.get(
          writesOf(plain, judge, (...rest) => record(act, name, ...rest)),
          key,
        );
      const member = Reflect.get(plain, key);
      return typeof member === 'function' ? member.bind(plain) : member;
    }
    return [name, new Proxy(plain, { get })];
  }
  return Object.fromEntries(Object.entries(collections as unknown as Record<string, Plain>).map(audited));
}
