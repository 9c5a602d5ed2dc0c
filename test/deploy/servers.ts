import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import getPort from 'get-port';
import { spawnTethered } from '../../libs/base/local-servers/tether.js';
import { until } from '../support/until.js';

/** A key and its certificate for 127.0.0.1. A process trusts it by NODE_EXTRA_CA_CERTS. */
export const PEM_PATH = fileURLToPath(new URL('../support/loopback.pem', import.meta.url));
export const PEM = readFileSync(PEM_PATH, 'utf8');

export const freeAddress = async () => `127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;

interface Server {
  /** DIR, here and in the files, stands for the server's own folder. */
  args: string[];
  files?: Record<string, string>;
  /** What it logs when it takes connections. */
  ready: RegExp;
}

/** Starts someone else's server, which ends with this process at the latest. */
export async function startServer(program: string, { args, files = {}, ready }: Server) {
  const dir = mkdtempSync(join(tmpdir(), `pricewatch-${program}-`));
  // Started by root, some become another user.
  chmodSync(dir, 0o755);
  const placed = (text: string) => text.replace(/\bDIR(?=\/)/g, dir);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), placed(text));

  const { child, ended } = spawnTethered(program, args.map(placed), 'pipe');
  let log = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      log += text;
    });
  async function stop() {
    child.kill();
    await ended;
    rmSync(dir, { recursive: true, force: true });
  }
  try {
    await until(`${program} to start`, () => {
      if (child.exitCode !== null || child.signalCode) throw new Error('It ended.');
      return ready.test(log);
    });
  } catch (cause) {
    await stop();
    throw new Error(`${program} did not start:\n${log}`, { cause });
  }
  return { dir, stop };
}

/** `config` is all of Prometheus's configuration. */
export async function startPrometheus(config: object, files = {}) {
  const address = await freeAddress();
  const server = await startServer('prometheus', {
    args: [
      '--config.file=DIR/config.yml',
      '--storage.tsdb.path=DIR/data',
      `--web.listen-address=${address}`,
      '--rules.alert.resend-delay=1s',
    ],
    files: { ...files, 'config.yml': JSON.stringify(config) },
    ready: /ready to receive web requests/,
  });
  return { ...server, url: `http://${address}` };
}
