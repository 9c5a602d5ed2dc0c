import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dashboards } from './dashboards.js';
import { root, run, withFiles } from './programs.js';

const panelTypes = (name: string, file: string) =>
  `@grafana/schema/dist/esm/raw/composable/${name}/panelcfg/x/${file}PanelCfg_types.gen`;

// Grafana publishes its schema as types, so the compiler is the validator.
const SCHEMA = `
import type { Dashboard, DataQuery, Panel } from '@grafana/schema';
import type * as stat from '${panelTypes('stat', 'Stat')}';
import type * as table from '${panelTypes('table', 'Table')}';
import type * as timeseries from '${panelTypes('timeseries', 'TimeSeries')}';

/** JSON holds an enum's value, which the compiler does not take for the enum. */
type Json<T> = T extends string ? \`\${T}\` : T extends object ? { [K in keyof T]: Json<T[K]> } : T;

/** The package leaves out Prometheus's queries. */
type Query = DataQuery & { expr: string; legendFormat?: string; instant?: boolean; range?: boolean; format?: 'table' };

type Config = NonNullable<Panel['fieldConfig']>;
/** Grafana fills in the options that a panel leaves out. */
type PanelOf<Type, Options, Custom> = Omit<Panel, 'type' | 'options' | 'targets' | 'fieldConfig'> & {
  type: Type;
  options?: Partial<Options>;
  targets: Query[];
  fieldConfig: Omit<Config, 'defaults'> & { defaults: Omit<Config['defaults'], 'custom'> & { custom?: Partial<Custom> } };
};
type Known =
  | PanelOf<'stat', stat.Options, never>
  | PanelOf<'table', table.Options, table.FieldConfig>
  | PanelOf<'timeseries', timeseries.Options, timeseries.FieldConfig>;
type Checked = Json<Omit<Dashboard, 'panels'> & { panels: Known[] }>;
`;

function check(texts: string[]) {
  const literals = texts.map((text, index) => `const dashboard${index}: Checked = ${text};`);
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: 'preserve', types: [] };
  const files = {
    'check.ts': [SCHEMA, ...literals].join('\n'),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  };
  return withFiles(files, (dir) => {
    symlinkSync(join(root, 'node_modules'), join(dir, 'node_modules'));
    return run(join(root, 'node_modules/.bin/tsc'), ['-p', dir]);
  });
}

const texts = dashboards.map((dashboard) => JSON.stringify(dashboard, null, 1));

test('the dashboards fit Grafana’s schema', () => {
  expect(check(texts)).toBe('');
});

test.each([
  ['"gridPos"', '"gridPosition"'],
  ['"fillOpacity"', '"fillOpaccity"'],
  ['"normal"', '"stacked"'],
])('with %s as %s they do not', (right, wrong) => {
  expect(() => check([texts[0].replace(right, wrong)])).toThrow(wrong);
});
