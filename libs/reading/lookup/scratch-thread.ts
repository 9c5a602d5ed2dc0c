import { learnOpenSearch, learnSearch, readResults } from '#reading/listing';
import { readGuided, repair, teach, viewOf } from '#reading/locators';
import type { PageOptions } from '#reading/model';
import { reduceStylesheet } from '#reading/page';
import type { Guide } from '#reading/rules';
import { createBytesFreer } from './free-bytes.js';

const free = createBytesFreer();

/** Reads a page, and with `former` also as it would have been read before an edit. */
function read(bytes: Uint8Array, options: PageOptions, guide: Guide, former?: Guide) {
  const result = {
    ...readGuided(bytes, options, guide),
    former: former && readGuided(bytes, options, former),
  };
  free(bytes);
  return result;
}

const TASKS = { read, teach, viewOf, repair, readResults, learnSearch, learnOpenSearch, reduceStylesheet };
export type Tasks = typeof TASKS;

export default function run({ name, args }: { name: keyof Tasks; args: unknown[] }): unknown {
  return (TASKS[name] as (...all: unknown[]) => unknown)(...args);
}
