import { type Policy, runNotice, type Scene } from './notice.js';

const SEED = 1;
const USUAL: Scene = { pages: 5000, every: '1h', spread: 2, days: [0.25, 2] };
const NAMES = {
  even: 'Even polling',
  order: 'Weighted order',
  signs: 'Order and signs',
  lies: 'Order and a catalogue that lies',
};
const CASES: [title: string, Scene, Policy[]][] = [
  ['Every 1h', USUAL, ['even', 'order', 'signs', 'lies']],
  ['Every 5m', { ...USUAL, every: '5m' }, ['even', 'order']],
  ['Every 5m, all pages change alike', { ...USUAL, every: '5m', spread: 0 }, ['even', 'order']],
];

const minutes = (seconds: number) => (seconds / 60).toFixed(1);
const mean = ({ meanS, errorS }) => `${minutes(meanS)} ± ${minutes(errorS)}`;
const line = (name: string, cells: string[]) =>
  console.log(name.padEnd(36) + cells.map((cell) => cell.padStart(16)).join(''));

export function reportNotice(): void {
  console.log(`\n${USUAL.pages} pages of one shop at one request a second. Minutes, ± the standard error.`);
  for (const [title, scene, policies] of CASES) {
    console.log();
    line(title, ['Mean to notice', 'Of contenders', 'Longest wait', 'Stated']);
    for (const policy of policies) {
      const { all, contenders, longestS, statedS } = runNotice(policy, scene, SEED);
      line(`  ${NAMES[policy]}`, [
        mean(all),
        mean(contenders),
        minutes(longestS),
        policy === 'even' ? '' : minutes(statedS),
      ]);
    }
  }
}
