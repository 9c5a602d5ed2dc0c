import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { type Progress, runAloud } from './aloud.js';

// Docker Desktop wakes its virtual machine on the first question.
const answerTimeoutMs = 60_000;

/** An image that an engine holds. */
export interface Image {
  /** Path of `docker` or `podman`. */
  engine: string;
  name: string;
}

/** Returns the engine's output, or throws with its own words. */
export async function ask(engine: string, args: string[]): Promise<string> {
  try {
    const options = { timeout: answerTimeoutMs, killSignal: 'SIGKILL' } as const;
    return (await promisify(execFile)(engine, args, options)).stdout.trim();
  } catch (error) {
    const { killed, stderr, message } = error as Error & { killed?: boolean; stderr?: string };
    const cause = killed ? `no answer in ${answerTimeoutMs / 1000} s` : stderr?.trim() || message;
    throw new Error(`"${basename(engine)} ${args[0]}" failed: ${cause}`);
  }
}

/** Pulls the image unless the engine has it, so that only the first start needs a network. */
export async function obtainImage(engine: string, name: string, progress: Progress): Promise<Image> {
  // Fails if there is no engine behind the client, or no right to use it.
  await ask(engine, ['ps', '--quiet']);
  if (!(await ask(engine, ['image', 'inspect', name]).catch(() => null))) {
    progress(`Pulling ${name} with ${basename(engine)}, once. This can take some minutes.`);
    await runAloud(engine, ['pull', name], progress);
    progress(`Pulled ${name}.`);
  }
  return { engine, name };
}
