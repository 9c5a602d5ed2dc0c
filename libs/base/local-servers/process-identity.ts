import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A pid is reused; a pid together with its start time is not. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

/** Null if nothing runs under this pid. A zombie holds no file or port, so it counts as gone. */
export function identify(pid: number): ProcessIdentity | null {
  const started = process.platform === 'linux' ? startFromProc(pid) : startFromPs(pid);
  return started === null ? null : { pid, started };
}

export const isRunning = ({ pid, started }: ProcessIdentity): boolean => identify(pid)?.started === started;

/** Signals that very process, and never another that has since been given its pid. */
export function signalIfRunning(target: ProcessIdentity, signal: NodeJS.Signals): void {
  try {
    if (isRunning(target)) process.kill(target.pid, signal);
  } catch (error) {
    if (!saysProcessIsGone(error)) throw error;
  }
}

const saysProcessIsGone = (error: unknown) =>
  ['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '');

// Slim Linux images have no ps.
function startFromProc(pid: number): string | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // proc(5): after the parenthesised name come the state and, 19 fields on, the start in ticks since boot.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (fields[0] === 'Z') return null;
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()} ${fields[19]}`;
  } catch (error) {
    if (saysProcessIsGone(error)) return null;
    throw error;
  }
}

function startFromPs(pid: number): string | null {
  const { stdout, error } = spawnSync('/bin/ps', ['-o', 'state=', '-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    // The same process must read the same from any terminal.
    env: { LC_ALL: 'C', TZ: 'UTC' },
  });
  if (error) throw error;
  const [state, ...started] = stdout.trim().split(/\s+/);
  return !state || state.startsWith('Z') ? null : started.join(' ');
}
