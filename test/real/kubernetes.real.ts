import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { describeWith, run, withFiles } from '../deploy/programs.js';
import { freeAddress, PEM_PATH, startServer } from '../deploy/servers.js';

const chart = 'deploy/helm/pricewatch';
const required = { image: { repository: 'registry.example/pricewatch' }, existingSecret: 'secrets' };
const placed = {
  replicas: 3,
  nodeSelector: { pool: 'cpu', spot: true },
  tolerations: [{ key: 'spot', operator: 'Exists' }],
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: 'kubernetes.io/hostname', labelSelector: {} },
      ],
    },
  },
  podAnnotations: { 'prometheus.io/scrape': true, 'prometheus.io/port': 8080 },
};
const VARIANTS = {
  defaults: {},
  browser: { browser: { enabled: true } },
  placed: { api: placed, scheduler: placed, worker: placed },
  settings: {
    image: { ...required.image, tag: '1.0', pullSecrets: [{ name: 'registry' }] },
    service: { type: 'LoadBalancer', port: 80 },
    settings: { PRICEWATCH_SHOP_RATE: 0.5, PRICEWATCH_BROWSER: 'off' },
    secretSettings: ['PRICEWATCH_SMTP_URL'],
    api: { secretSettings: ['PRICEWATCH_OIDC_CLIENT_SECRET'] },
  },
  operators: {
    serviceMonitor: { enabled: true, labels: { release: 'monitoring', tier: 1 } },
    prometheusRule: { rules: 'groups: []', labels: { enabled: true } },
    keda: { enabled: true, prometheusUrl: 'http://prometheus:9090' },
  },
};

/** The operators' own schemas are not at hand, so these check only an object's metadata. */
const definitionOf = ([group, version, kind]) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: version,
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});
const DEFINITIONS = [
  ['monitoring.coreos.com', 'v1', 'ServiceMonitor'],
  ['monitoring.coreos.com', 'v1', 'PrometheusRule'],
  ['keda.sh', 'v1alpha1', 'ScaledObject'],
].map(definitionOf);

describeWith(['etcd', 'kube-apiserver', 'kubectl', 'helm'], 'The chart on a Kubernetes API server', () => {
  const servers = [];
  let dir: string;
  const kubectl = (...args: string[]) =>
    run('kubectl', [`--kubeconfig=${dir}/kubeconfig`, `--cache-dir=${dir}/cache`, ...args]);
  const helm = (args: string[], values: object) =>
    withFiles({ values: JSON.stringify({ ...required, ...values }) }, (folder) =>
      run('helm', [...args, chart, `--kubeconfig=${dir}/kubeconfig`, '-f', `${folder}/values`]),
    );
  // A pod that the namespace's level forbids is only a warning for its Deployment.
  const apply = (manifest: string, ...flags: string[]) =>
    withFiles({ manifest }, (folder) =>
      kubectl('apply', '--validate=strict', '--warnings-as-errors', '-f', `${folder}/manifest`, ...flags),
    );
  const tryOut = (manifest: string) => apply(manifest, '--dry-run=server');

  beforeAll(async () => {
    const [client, peer, api] = [await freeAddress(), await freeAddress(), await freeAddress()];
    servers.push(
      await startServer('etcd', {
        args: [
          ...['--data-dir=DIR/data', `--listen-client-urls=http://${client}`],
          ...[`--advertise-client-urls=http://${client}`, `--listen-peer-urls=http://${peer}`],
          ...[`--initial-advertise-peer-urls=http://${peer}`, `--initial-cluster=default=http://${peer}`],
        ],
        ready: /ready to serve client requests/,
      }),
    );
    const apiServer = await startServer('kube-apiserver', {
      args: [
        ...[
          `--etcd-servers=http://${client}`,
          '--bind-address=127.0.0.1',
          `--secure-port=${api.split(':')[1]}`,
        ],
        ...['--advertise-address=127.0.0.1', '--endpoint-reconciler-type=none'],
        ...[
          `--tls-cert-file=${PEM_PATH}`,
          `--tls-private-key-file=${PEM_PATH}`,
          '--token-auth-file=DIR/tokens',
        ],
        ...[`--service-account-key-file=${PEM_PATH}`, `--service-account-signing-key-file=${PEM_PATH}`],
        ...[`--service-account-issuer=https://${api}`, '--service-cluster-ip-range=10.96.0.0/24'],
      ],
      files: { tokens: 'token,admin,admin,system:masters\n' },
      ready: /Serving securely/,
    });
    servers.push(apiServer);
    dir = apiServer.dir;
    const kubeconfig = {
      clusters: [{ name: 'test', cluster: { server: `https://${api}`, 'certificate-authority': PEM_PATH } }],
      users: [{ name: 'test', user: { token: 'token' } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace: 'shop' } }],
      'current-context': 'test',
    };
    writeFileSync(join(dir, 'kubeconfig'), JSON.stringify(kubeconfig), { mode: 0o600 });
    await vi.waitFor(() => kubectl('get', '--raw=/readyz'), { timeout: 120_000, interval: 500 });

    kubectl('create', 'namespace', 'shop');
    kubectl('label', 'namespace', 'shop', 'pod-security.kubernetes.io/warn=restricted');
    apply(JSON.stringify({ apiVersion: 'v1', kind: 'List', items: DEFINITIONS }));
    kubectl('wait', '--for=condition=established', 'crd', '--all');
  });
  afterAll(async () => {
    for (const { stop } of servers.reverse()) await stop();
  });

  test.each(Object.entries(VARIANTS))('is strictly valid and restricted: %s', (_, values) => {
    expect(tryOut(helm(['template', 'shop'], values)).match(/^deployment.* created/gm)).toHaveLength(3);
  });

  test.each([['a'.repeat(53)], ['2027'], ['shop.eu']])('takes the release name %s', (name) => {
    expect(tryOut(helm(['template', name], VARIANTS.operators))).toContain('-api created');
  });

  test('is installed, upgraded through every variant, and removed', () => {
    for (const values of Object.values(VARIANTS)) helm(['upgrade', '--install', 'shop'], values);
    expect(kubectl('get', 'deployments,scaledobjects', '-o=name').trim().split('\n')).toHaveLength(4);
    run('helm', ['uninstall', 'shop', `--kubeconfig=${dir}/kubeconfig`]);
    expect(kubectl('get', 'deployments,services,scaledobjects', '-o=name')).toBe('');
  });

  test.each([
    ['readinessProbe:', 'readynessProbe:', /unknown field .*readynessProbe/],
    ['allowPrivilegeEscalation: false', 'allowPrivilegeEscalation: true', /violate PodSecurity "restricted/],
  ])('with %s as %s is refused', (right, wrong, cause) => {
    expect(() => tryOut(helm(['template', 'shop'], {}).replace(right, wrong))).toThrow(cause);
  });
});
