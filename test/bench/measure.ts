import { readFileSync } from 'node:fs';
import { sumOf } from '../support/command.js';

const MS_PER_CLOCK_TICK = 10;

/** User and system time of a process and all its threads. Linux only. */
export function cpuMsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_CLOCK_TICK;
}

export function residentMbOf(pid: number, field = 'VmRSS'): number {
  return (
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
  );
}

export async function checksOf(workers, labels = '') {
  const metrics = await Promise.all(workers.map((worker) => worker.metrics()));
  return sumOf(metrics.join('\n'), `pricewatch_checks_total{${labels}`);
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedMs = performance.now();
  await work();
  return performance.now() - startedMs;
}

export const report = (name: string, value: string) => console.log(`  ${name.padEnd(52)} ${value}`);
