import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { checkPromql, describeWith, run, withFiles } from './programs.js';

const chart = 'deploy/helm/pricewatch';
const required = { image: { repository: 'registry.example/pricewatch' }, existingSecret: 'secrets' };
const everything = {
  ...required,
  serviceMonitor: { enabled: true, labels: { release: 'monitoring' } },
  keda: { enabled: true, prometheusUrl: 'http://prometheus:9090' },
};
const withRules = ['--set-file', 'prometheusRule.rules=deploy/prometheus/alerts.yml'];

const helm = (args, values) =>
  withFiles({ 'values.json': JSON.stringify(values) }, (dir) =>
    run('helm', [...args, '-f', `${dir}/values.json`]),
  );
const render = (values, flags = [], release = 'shop') =>
  parseAllDocuments(helm(['template', release, chart, ...flags], values)).map((document) => document.toJS());
const ofKind = (objects, wanted) => objects.filter(({ kind }) => kind === wanted);
const selects = (selector, labels) => Object.entries(selector).every(([key, value]) => labels[key] === value);
const rolesBehind = (service, objects) =>
  ofKind(objects, 'Deployment')
    .filter(({ spec }) => selects(service.spec.selector, spec.template.metadata.labels))
    .map(({ spec }) => spec.template.spec.containers[0].args[0]);

describeWith('helm', 'the Helm chart', () => {
  test('passes a strict lint, plain and with every option', () => {
    expect(helm(['lint', '--strict', chart], required)).toContain('0 chart(s) failed');
    expect(helm(['lint', '--strict', chart, ...withRules], everything)).toContain('0 chart(s) failed');
  });

  test('needs no operator by default, and routes requests to the API alone', () => {
    const objects = render(required);
    expect(objects.map(({ kind }) => kind)).toEqual(['Service', 'Deployment', 'Deployment', 'Deployment']);
    expect(rolesBehind(objects[0], objects)).toEqual(['api']);
  });

  test('every role has probes and resources, and only the API gets the token', () => {
    for (const { spec } of ofKind(render(required), 'Deployment')) {
      const [container] = spec.template.spec.containers;
      expect(container).toMatchObject({
        livenessProbe: { httpGet: { path: '/healthz' } },
        readinessProbe: { httpGet: { path: '/readyz' } },
        resources: { requests: { cpu: expect.any(String) }, limits: { memory: expect.any(String) } },
      });
      const hasToken = container.env.some(({ name }) => name === 'PRICEWATCH_ADMIN_TOKEN');
      expect(hasToken).toBe(container.name === 'api');
      expect(container.env[0].valueFrom.secretKeyRef).toMatchObject({
        key: 'PRICEWATCH_SECRET_KEY',
        optional: true,
      });
    }
  });

  test('settings arrive as written, and placement reaches the pod', () => {
    const settings = { PRICEWATCH_WATCH_METRICS: 5000000, PRICEWATCH_ALLOW_PRIVATE: '10.0.0.0/8,fd00::/8' };
    const worker = render({ ...required, settings, worker: { nodeSelector: { pool: 'cpu' } } }).at(-1);
    const pod = worker.spec.template.spec;
    expect(pod.nodeSelector).toEqual({ pool: 'cpu' });
    expect(pod.containers[0].env.slice(-2)).toEqual([
      { name: 'PRICEWATCH_ALLOW_PRIVATE', value: '10.0.0.0/8,fd00::/8' },
      { name: 'PRICEWATCH_WATCH_METRICS', value: '5000000' },
    ]);
  });

  test("a role's own settings go over the shared ones", () => {
    const name = 'PRICEWATCH_WATCH_METRICS';
    const objects = render({ ...required, settings: { [name]: 5 }, api: { settings: { [name]: 0 } } });
    const values = ofKind(objects, 'Deployment').map(({ spec }) =>
      spec.template.spec.containers[0].env.at(-1),
    );
    expect(values).toEqual(['0', '5', '5'].map((value) => ({ name, value })));
  });

  test('a secret setting reaches only the roles that name it', () => {
    const [shared, own] = ['PRICEWATCH_SMTP_URL', 'PRICEWATCH_OIDC_CLIENT_SECRET'];
    const objects = render({ ...required, secretSettings: [shared], api: { secretSettings: [own] } });
    const keysOf = ({ spec }) =>
      spec.template.spec.containers[0].env
        .map(({ valueFrom }) => valueFrom?.secretKeyRef.key)
        .filter((key) => [shared, own].includes(key));
    expect(ofKind(objects, 'Deployment').map(keysOf)).toEqual([[shared, own], [shared], [shared]]);
  });

  test('the browser comes to the roles that read pages, with memory for a worker', () => {
    const [api, scheduler, worker] = ofKind(
      render({ ...required, browser: { enabled: true } }),
      'Deployment',
    ).map(({ spec }) => spec.template.spec.containers[0]);
    expect([api, scheduler, worker].map(({ image }) => image.endsWith('-browser'))).toEqual([
      true,
      false,
      true,
    ]);
    expect(worker.resources.limits.memory).toBe('4Gi');
  });

  test('the ServiceMonitor reaches every role once', () => {
    const objects = render(everything);
    const [monitor] = ofKind(objects, 'ServiceMonitor');
    const scraped = ofKind(objects, 'Service')
      .filter(({ metadata }) => selects(monitor.spec.selector.matchLabels, metadata.labels))
      .flatMap((service) => rolesBehind(service, objects));
    expect(scraped).toEqual(['api', 'scheduler', 'worker']);
    expect(monitor.metadata.labels.release).toBe('monitoring');
  });

  test('KEDA alone sets the number of workers', () => {
    const objects = render(everything);
    const unpinned = ofKind(objects, 'Deployment').filter(({ spec }) => !('replicas' in spec));
    expect(unpinned.map(({ metadata }) => metadata.name)).toEqual(['shop-pricewatch-worker']);
    expect(ofKind(objects, 'ScaledObject')[0].spec.scaleTargetRef.name).toBe('shop-pricewatch-worker');
  });

  test('the longest release name still gives valid names', () => {
    const names = render(everything, [], 'a'.repeat(53)).map(({ metadata }) => metadata.name);
    expect(Math.max(...names.map((name) => name.length))).toBeLessThanOrEqual(63);
  });

  test.each([
    [{ existingSecret: 'secrets' }, /image\.repository/],
    [{ image: required.image }, /existingSecret/],
    [{ ...required, keda: { enabled: true } }, /keda\.prometheusUrl/],
    [{ ...required, worker: { replica: 3 } }, /replica\b/],
    [{ ...required, settings: { PRICEWATCH_PORT: '9000' } }, /PRICEWATCH_PORT/],
  ])('refuses %j', (values, cause) => {
    expect(() => render(values)).toThrow(cause);
  });

  describeWith('promtool', "the chart's PromQL", () => {
    test('the scaling query and the rendered alerts are valid', () => {
      const objects = render(everything, withRules);
      const { query } = ofKind(objects, 'ScaledObject')[0].spec.triggers[0].metadata;
      const { rules } = ofKind(objects, 'PrometheusRule')[0].spec.groups[0];
      expect(checkPromql([query, ...rules.map(({ expr }) => expr)])).toContain('SUCCESS');
    });
  });
});
