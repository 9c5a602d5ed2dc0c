import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { spawnTethered } from './tether.js';

const heartbeatMs = 5000;
const quotedOutputLines = 15;

export type Progress = (line: string) => void;

/** Runs a download for as long as it takes, and says how it goes. A failure quotes its output. */
export async function runAloud(
  program: string,
  args: string[],
  progress: Progress,
  onSpawn?: (pid: number) => void,
): Promise<void> {
  const { child, ended } = spawnTethered(program, args, 'pipe');
  if (child.pid !== undefined) onSpawn?.(child.pid);
  const output: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    if (!input) continue;
    createInterface({ input }).on('line', (raw) => {
      const line = stripVTControlCharacters(raw).trim();
      if (line) output.push(line);
    });
  }
  // They print hundreds of lines, then nothing through a long download; a steady pulse reads better.
  const startedAt = Date.now();
  const heartbeat = setInterval(() => {
    progress(`  ${Math.round((Date.now() - startedAt) / 1000)} s: ${output.at(-1) ?? 'working'}`);
  }, heartbeatMs);
  const how = await ended;
  clearInterval(heartbeat);
  if (child.exitCode !== 0) {
    throw new Error(`${basename(program)} failed (${how}):\n${output.slice(-quotedOutputLines).join('\n')}`);
  }
}
