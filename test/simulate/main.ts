import { type Outcome, runHandMade, runProduct, runRenewing, VALIDITY } from './experiment.js';
import { reportNotice } from './notice-report.js';
import { type Column, formatReport } from './report.js';
import { PAGES, READABLE_PAGES, REQUESTS } from './workload.js';

// The product's share answered swings most from seed to seed, so it gets most of the running time.
const VARIANTS = [
  { heading: 'pricewatch', run: runProduct, seeds: 20 },
  { heading: 'Every hit renews', run: runRenewing, seeds: 10 },
  { heading: 'Hand-made top 10%', run: runHandMade, seeds: 5 },
];

console.log(
  `${PAGES} pages, each readable with probability ${READABLE_PAGES}/${PAGES}; ${REQUESTS} Zipf requests;`,
  `validities of ${VALIDITY.socialMs} and ${VALIDITY.patternMs} ticks.`,
  'Mean ± standard deviation.\n',
);

const columns: Column[] = [];
for (const { heading, run, seeds } of VARIANTS) {
  const outcomes: Outcome[] = [];
  for (let seed = 1; seed <= seeds; seed += 1) outcomes.push(await run(seed));
  columns.push({ heading, outcomes });
}
console.log(formatReport(columns));
reportNotice();
