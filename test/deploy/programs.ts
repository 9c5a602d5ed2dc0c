import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe } from 'vitest';
import which from 'which';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A suite that needs system programs: always run in CI, elsewhere skipped aloud without them. */
export function describeWith(programs: string | string[], title: string, suite: () => void) {
  const missing = [programs].flat().filter((program) => !which.sync(program, { nothrow: true }));
  const skip = !process.env.CI && missing.length > 0;
  // Not console.warn: Vitest drops that for a file whose tests are all skipped.
  if (skip) process.stderr.write(`Skipped "${title}": PATH has no ${missing.join(' or ')}.\n`);
  describe.skipIf(skip)(title, suite);
}

/** Returns stdout, or throws with all the output. The developer's own settings do not reach the program. */
export function run(program: string, args: string[]) {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  try {
    return execFileSync(program, args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout ?? ''}`);
  }
}

export function withFiles<T>(files: Record<string, string>, use: (dir: string) => T) {
  const dir = mkdtempSync(join(tmpdir(), 'pricewatch-deploy-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
    return use(dir);
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/** Throws unless Prometheus can parse every expression. */
export function checkPromql(expressions: string[]) {
  const rules = expressions.map((expr, index) => ({ record: `query:${index}`, expr }));
  return withFiles({ 'rules.yml': JSON.stringify({ groups: [{ name: 'queries', rules }] }) }, (dir) =>
    run('promtool', ['check', 'rules', join(dir, 'rules.yml')]),
  );
}
