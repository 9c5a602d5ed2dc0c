import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder for one test, with spaces and a pattern's brackets in its name. */
export function makeFolder() {
  const dir = mkdtempSync(join(tmpdir(), 'pricewatch [servers] '));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}
