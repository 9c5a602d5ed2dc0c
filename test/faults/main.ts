import { Command, Option } from 'commander';
import { report } from '../bench/measure.js';
import { runFaults } from './run.js';

const FINDINGS_SHOWN = 20;
const DROPS = { standalone: 20_000, 'replica-set': 2000 };
const KINDS = Object.keys(DROPS);

const options = new Command('npm run faults --')
  .option('--seed <number>', 'of the order, victims and lengths of the faults', '1')
  .addOption(new Option('--mongodb <kind...>', 'run only on these').choices(KINDS).default(KINDS))
  .option('--drops <number>', 'end after so many, on each kind')
  .option('--watches <number>', 'how many pages are watched', '400')
  .option('--rounds <number>', 'how often each fault strikes at least', '3')
  .option('--break-outbox', 'lose events on purpose, to see the audit fail')
  .parse()
  .opts();

let isSound = true;
for (const kind of options.mongodb) {
  console.log(`\nMongoDB: ${kind}; seed ${options.seed}`);
  const { findings, faults, backups, ...figures } = await runFaults({
    seed: Number(options.seed),
    watches: Number(options.watches),
    every: '2s',
    drops: Number(options.drops ?? DROPS[kind]),
    rounds: Number(options.rounds),
    backups: 5,
    faultMs: 4000,
    restMs: 20_000,
    isReplicaSet: kind === 'replica-set',
    breaksOutbox: options.breakOutbox,
  });
  for (const [name, count] of Object.entries(faults).sort()) report(name, `${count} times`);
  report('drops served, events stored', `${figures.drops}, ${figures.events}`);
  report('glitches served', `${figures.glitches}`);
  report('webhook requests, of them accepted', `${figures.attempts}, ${figures.accepted}`);
  report('history rows', `${figures.historyRows}`);
  report('acknowledged API writes', `${figures.writes}`);
  const total = (name) => backups.reduce((sum, backup) => sum + backup[name], 0);
  report('backups under load, tries ended by a fault', `${backups.length}, ${total('failures')}`);
  report('events before them, deliveries pending in them', `${total('events')}, ${total('pending')}`);
  report('every watch read again after the last fault', `${(figures.resumedAfterMs / 1000).toFixed(1)} s`);
  console.log(
    findings.length === 0 ? 'The audit passed.' : `The audit failed, with ${findings.length} findings:`,
  );
  for (const finding of findings.slice(0, FINDINGS_SHOWN)) console.log(`  ${finding}`);
  isSound &&= findings.length === 0;
}
process.exit(isSound ? 0 : 1);
