import { createRequire } from 'node:module';
import { join } from 'node:path';

const require = createRequire(import.meta.url);
const MANIFEST = 'pricewatch/package.json';

export const VERSION: string = require(MANIFEST).version;

/** A file of the build, such as a thread's entry, also for a caller that runs from source. */
export const builtPath = (path: string) => join(require.resolve(MANIFEST), '..', 'dist', path);
