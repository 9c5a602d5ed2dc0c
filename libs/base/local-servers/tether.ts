import { type ChildProcess, spawn } from 'node:child_process';

// A small watcher waits for the end of a pipe from this process, then signals its own process group.
// The shell itself becomes the program, so the child's pid is the program's.
// Both databases refuse to start under a locale that is named but not installed, as is common over SSH.
export const TETHER_SCRIPT = `
exec 3<&0 </dev/null
/bin/sh -c 'read _; kill 0' <&3 >/dev/null 2>&1 &
export LC_ALL=C
exec "$0" "$@" 3<&-
`;

export interface Tethered {
  child: ChildProcess;
  /** Resolves with how it ended: "exit code 1", "signal SIGKILL". */
  ended: Promise<string>;
}

/**
 * Runs a program in its own process group, which Ctrl-C at the terminal does not reach, yet which gets
 * SIGTERM as soon as this process dies, even by `kill -9`. `output` takes both stdout and stderr.
 */
export const spawnTethered = (
  program: string,
  args: string[],
  output: number | 'pipe',
  addedEnv: NodeJS.ProcessEnv = {},
): Tethered => spawnDetached('/bin/sh', ['-c', TETHER_SCRIPT, program, ...args], output, addedEnv);

/** For a command that runs the tether's script, here or in a container, on its input. */
export function spawnDetached(
  program: string,
  args: string[],
  output: number | 'pipe',
  addedEnv: NodeJS.ProcessEnv = {},
): Tethered {
  const child = spawn(program, args, {
    detached: true,
    env: { ...process.env, ...addedEnv },
    stdio: ['pipe', output, output],
  });
  const ended = new Promise<string>((resolve) => {
    child.once('error', (error) => resolve(error.message));
    child.once('close', (code, signal) => resolve(signal ? `signal ${signal}` : `exit code ${code}`));
  });
  return { child, ended };
}
