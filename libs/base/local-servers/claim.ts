import { randomInt, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isRunning, type ProcessIdentity, signalIfRunning } from './process-identity.js';

// Two claimants that arrive together both step back; a few tries at random moments let one through.
const tries = 5;
const maxBackOffMs = 100;
// A leftover server has had SIGTERM since its parent died, and MongoDB's journal makes SIGKILL safe.
const leftoverGraceMs = 3000;
const pollMs = 25;

interface ClaimRecord {
  owner: ProcessIdentity;
  children: ProcessIdentity[];
}

export interface Claim {
  /** Notes a child that works in the folder, for the next claimant to end if this process is killed. */
  track(pid: number): void;
  release(): void;
}

/**
 * Takes a folder for this process alone, or says who holds it. Each claimant writes its own file and then
 * reads the others, so a dead holder is replaced at once, with no lock to time out or to steal.
 */
export async function claimFolder(folder: string): Promise<Claim | { heldByPid: number }> {
  const claimsDir = join(folder, 'claims');
  mkdirSync(claimsDir, { recursive: true, mode: 0o700 });
  for (let attempt = 1; ; attempt++) {
    const file = join(claimsDir, `${randomUUID()}.json`);
    const claim = writeClaim(file);
    const others = readClaims(claimsDir).filter((other) => other.file !== file);
    const holder = others.find(({ owner }) => isRunning(owner));
    if (!holder) {
      await Promise.all(others.flatMap(({ children }) => children.map(endLeftover)));
      for (const other of others) rmSync(other.file, { force: true });
      return claim;
    }
    claim.release();
    if (attempt === tries) return { heldByPid: holder.owner.pid };
    await sleep(randomInt(maxBackOffMs));
  }
}

export function isClaimed(folder: string): boolean {
  const claimsDir = join(folder, 'claims');
  return existsSync(claimsDir) && readClaims(claimsDir).some(({ owner }) => isRunning(owner));
}

function writeClaim(file: string): Claim {
  const owner = identify(process.pid);
  if (!owner) throw new Error('Cannot read the process table, which local databases need.');
  const record: ClaimRecord = { owner, children: [] };
  const save = () => {
    writeFileSync(`${file}.new`, JSON.stringify(record), { flush: true });
    renameSync(`${file}.new`, file);
  };
  save();
  return {
    track(pid) {
      const child = identify(pid);
      if (child) record.children.push(child);
      save();
    },
    release: () => rmSync(file, { force: true }),
  };
}

function readClaims(claimsDir: string): (ClaimRecord & { file: string })[] {
  const names = readdirSync(claimsDir).filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => {
    const file = join(claimsDir, name);
    try {
      return [{ ...(JSON.parse(readFileSync(file, 'utf8')) as ClaimRecord), file }];
    } catch (error) {
      // Released since the listing, or damaged on disk: a live claim is always whole.
      if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw error;
    }
  });
}

async function endLeftover(leftover: ProcessIdentity): Promise<void> {
  signalIfRunning(leftover, 'SIGTERM');
  const killAt = Date.now() + leftoverGraceMs;
  while (isRunning(leftover)) {
    if (Date.now() > killAt) signalIfRunning(leftover, 'SIGKILL');
    await sleep(pollMs);
  }
}
