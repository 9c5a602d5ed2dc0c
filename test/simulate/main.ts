import { type Experiment, runExperiment, VALIDITY } from './experiment.js';
import { formatReport } from './report.js';
import { PAGES, READABLE_PAGES, REQUESTS } from './workload.js';

const SEEDS = 50;

console.log(
  `${PAGES} pages, each readable with probability ${READABLE_PAGES}/${PAGES}; ${REQUESTS} Zipf requests;`,
  `validities of ${VALIDITY.socialMs} and ${VALIDITY.patternMs} ticks.`,
  `\nMean ± standard deviation over seeds 1 to ${SEEDS}.\n`,
);

const experiments: Experiment[] = [];
for (let seed = 1; seed <= SEEDS; seed += 1) experiments.push(await runExperiment(seed));
console.log(formatReport(experiments));
