import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { readCorpus } from '../eval/corpus.js';
import { askAmongMillion } from './ask.js';
import { checkCost } from './check-cost.js';
import { reportCost } from './cost.js';
import { reportGrowth } from './growth.js';
import { importSheets } from './import.js';
import { largeFiles } from './large-files.js';
import { million } from './million.js';
import { notice } from './notice.js';
import { matchRange } from './range.js';
import { newRates } from './rates.js';
import { repricing } from './repricing.js';
import { scriptCost } from './scripts.js';
import { backlog, moreWorkers, onePage } from './shops.js';

const parts = {
  extraction: (corpus) => reportCost(readCorpus(join(corpus, 'products'))),
  growth: reportGrowth,
  check: (corpus, { checks }) => checkCost(corpus, Number(checks)),
  backlog,
  notice,
  'one-page': onePage,
  workers: moreWorkers,
  million: () => million(),
  rates: newRates,
  scripts: scriptCost,
  repricing,
  import: importSheets,
  'large-files': largeFiles,
  range: matchRange,
  ask: askAmongMillion,
};

await new Command('npm run bench --')
  .argument('<corpus>', 'a folder that holds products/')
  .addOption(
    new Option('--only <part...>', 'run only these').choices(Object.keys(parts)).default(Object.keys(parts)),
  )
  .option('--checks <count>', 'the fewest checks to measure', '50000')
  .action(async (corpus, options) => {
    const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
    console.log(`${cpus().length} × ${cpus()[0].model}, ${memory}, Node ${process.versions.node}`);
    for (const name of options.only) {
      console.log(`\n${name}`);
      await parts[name](corpus, options);
    }
  })
  .parseAsync();
process.exit();
