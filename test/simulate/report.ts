import type { Tier } from '#reading/model';
import type { Outcome } from './experiment.js';

export interface Column {
  heading: string;
  outcomes: Outcome[];
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function format(value: number, digits: number): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

function meanAndDeviation(values: number[], digits: number): string {
  const mean = sum(values) / values.length;
  const deviation = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
  return `${format(mean, digits)} ± ${format(deviation, digits)}`;
}

function range(values: number[], digits: number): string {
  return `${format(Math.min(...values), digits)} to ${format(Math.max(...values), digits)}`;
}

const answered = (outcomes: Outcome[]) => outcomes.map((outcome) => outcome.answeredPercent);
const oldest = (outcomes: Outcome[]) => outcomes.map((outcome) => outcome.oldestPriceTicks);
const topPage = (tier: Tier) => (outcomes: Outcome[]) =>
  meanAndDeviation(
    outcomes.flatMap((outcome) => outcome.topPage?.[tier] ?? []),
    0,
  );

const ROWS: [heading: string, cell: (outcomes: Outcome[]) => string][] = [
  ['Seeds', (outcomes) => `${outcomes.length}`],
  ['Answered, %', (outcomes) => meanAndDeviation(answered(outcomes), 1)],
  ['Answered, % (range)', (outcomes) => range(answered(outcomes), 1)],
  ['Seeds with a readable top page', (outcomes) => `${outcomes.filter((each) => each.topPage).length}`],
  ['Top page: scratch', topPage('scratch')],
  ['Top page: pattern', topPage('pattern')],
  ['Top page: social', topPage('social')],
  ['Oldest price served, ticks', (outcomes) => `${Math.max(...oldest(outcomes))}`],
];

/** A Markdown table with one column for each variant. */
export function formatReport(columns: Column[]): string {
  const headings = ['', ...columns.map(({ heading }) => heading)];
  const rows = ROWS.map(([heading, cell]) => [heading, ...columns.map(({ outcomes }) => cell(outcomes))]);
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
