import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { matchesPattern } from '#reading/page';
import { HOSTILE } from '../libs/reading/offer/hostile.js';
import { readFromScratch } from '../support/scratch.js';

const self = fileURLToPath(import.meta.url);

/** CPU, and how far the process's peak memory rises. */
function measure(name: string, count: number) {
  const read = (bytes: Buffer) => readFromScratch(bytes, { url: 'https://shop.example/p/teapot?size=l' });
  read(Buffer.from(HOSTILE[name][0](100)));
  const bytes = Buffer.from(HOSTILE[name][0](count));
  const [cpu, kb] = [process.cpuUsage(), process.resourceUsage().maxRSS];
  const { pattern } = read(bytes);
  if (pattern) matchesPattern(pattern, Buffer.concat([bytes.subarray(0, -20), bytes]));
  const { user, system } = process.cpuUsage(cpu);
  const mb = (process.resourceUsage().maxRSS - kb) / 1024;
  return [
    `${(bytes.length / 1e6).toFixed(2)} MB`,
    `${((user + system) / 1000).toFixed(0)} ms`,
    `+${mb.toFixed(0)} MB`,
  ];
}

/** How the cost grows when a hostile page is made ten times as large. Each kind has a process of its own. */
export function reportGrowth() {
  console.log(`\n${'a page of very many'.padEnd(26)}${'      size       CPU    memory'.repeat(2)}`);
  for (const name of Object.keys(HOSTILE))
    execFileSync(process.execPath, [...process.execArgv, self, name], { stdio: 'inherit' });
}

if (process.argv[1] === self) {
  const name = process.argv[2];
  const figures = [5000, 50_000].flatMap((count) => measure(name, count));
  console.log(name.padEnd(26) + figures.map((figure) => figure.padStart(10)).join(''));
}
