import { matchesPattern, readFromScratch } from '#extract';
import { HOSTILE } from '../libs/extract/hostile.js';

function cpuMs(html: string): number {
  const bytes = Buffer.from(html);
  const before = process.cpuUsage();
  const { pattern } = readFromScratch(bytes, { url: 'https://shop.example/p/teapot?size=l' });
  if (pattern) matchesPattern(pattern, Buffer.concat([bytes.subarray(0, -20), bytes]));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** How the cost grows when a hostile page is made ten times as large. */
export function reportGrowth() {
  console.log(`\n${'CPU for a page of very many'.padEnd(30)}  a tenth     whole      size`);
  for (const [name, [write]] of Object.entries(HOSTILE)) {
    const [small, large] = [write(5000), write(50_000)];
    const figures = [
      `${cpuMs(small).toFixed(0)} ms`,
      `${cpuMs(large).toFixed(0)} ms`,
      `${(large.length / 1e6).toFixed(1)} MB`,
    ];
    console.log(name.padEnd(29) + figures.map((figure) => figure.padStart(10)).join(''));
  }
}
