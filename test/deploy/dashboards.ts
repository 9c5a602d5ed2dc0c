import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../../deploy/grafana/dashboards/', import.meta.url);

export const dashboards = readdirSync(folder).map((name) =>
  JSON.parse(readFileSync(new URL(name, folder), 'utf8')),
);

/** Every panel's queries as Prometheus receives them, with Grafana's variables filled in. */
export const dashboardQueries: { panel: string; expr: string }[] = dashboards.flatMap(({ title, panels }) =>
  panels.flatMap((panel) =>
    panel.targets.map(({ expr }) => ({
      panel: `${title} / ${panel.title}`,
      expr: expr.replaceAll('$__rate_interval', '1m').replaceAll('$__range', '1h'),
    })),
  ),
);
