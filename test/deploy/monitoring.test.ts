import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { dashboardQueries, dashboards } from './dashboards.js';
import { checkPromql, describeWith, root, run } from './programs.js';

const read = (file) => readFileSync(join(root, file), 'utf8');
const alerts = parse(read('deploy/prometheus/alerts.yml'))
  .groups.flatMap(({ rules }) => rules.map(({ alert }) => alert))
  .sort();

describeWith('promtool', 'Prometheus rules and dashboard queries', () => {
  test('the configuration loads every alert', () => {
    const output = run('promtool', ['check', 'config', 'deploy/prometheus/prometheus.yml']);
    expect(output).toContain(`${alerts.length} rules found`);
  });

  test('the alerts pass their promtool tests', () => {
    expect(run('promtool', ['test', 'rules', 'deploy/prometheus/alerts.test.yml'])).toContain('SUCCESS');
  });

  test('every dashboard query is valid PromQL', () => {
    const expressions = dashboardQueries.map(({ expr }) => expr);
    expect(checkPromql(expressions)).toContain(`${expressions.length} rules found`);
    expect(() => checkPromql(['rate(pricewatch_checks_total)'])).toThrow(/range vector/);
  });
});

test('every alert is tested both firing and quiet', () => {
  const cases = parse(read('deploy/prometheus/alerts.test.yml')).tests.flatMap((one) => one.alert_rule_test);
  const names = (some) => [...new Set(some.map(({ alertname }) => alertname))].sort();
  expect(names(cases.filter((one) => one.exp_alerts))).toEqual(alerts);
  expect(names(cases.filter((one) => !one.exp_alerts))).toEqual(alerts);
});

test('the runbook has one entry for each alert', () => {
  expect(
    read('docs/runbook.md')
      .match(/(?<=^## )\w+$/gm)
      ?.sort(),
  ).toEqual(alerts);
});

test.each(dashboards)('the panels of "$title" follow its data source picker', ({ panels, templating }) => {
  const picker = templating.list.find(({ type }) => type === 'datasource');
  expect(new Set(panels.map(({ datasource }) => datasource.uid))).toEqual(new Set([`\${${picker.name}}`]));
  expect(new Set(panels.map(({ id }) => id)).size).toBe(panels.length);
});
