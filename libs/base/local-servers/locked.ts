// Any user of the machine can reach a loopback port, so each server demands a password from its first moment.
// Passwords travel in private files, since `ps` shows arguments to all. Each start makes new ones, so neither
// a backup nor a start that was cut short leaves anything that the next one depends on.
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { makePrivateFolder, writePrivateFile } from './private-files.js';
import { type Server, type ServerOptions, startMongod, startRedis } from './server.js';

const mongodbUser = 'pricewatch';

export type SetOnlyUser = (url: string, name: string, password: string) => Promise<void>;

const newPassword = () => randomBytes(24).toString('hex');

const withLogin = (url: string, user: string, password: string) =>
  url.replace('//', `//${user}:${password}@`);

/** Starts a redis-server whose `url` holds its password. */
export async function startLockedRedis(options: ServerOptions): Promise<Server> {
  const password = newPassword();
  const configFile = 'password.conf';
  makePrivateFolder(options.dir);
  writePrivateFile(resolve(options.dir, configFile), `requirepass ${password}\n`);
  // Relative to its --dir: Redis reads a path that holds [ or * as a pattern, and skips one that matches nothing.
  const extraArgs = ['--include', configFile, ...(options.extraArgs ?? [])];
  const server = await startRedis({ ...options, extraArgs });
  return { ...server, url: withLogin(server.url, 'default', password) };
}

/** Starts a mongod whose `url` holds a login, which `login.yml` in its folder gives to MongoDB's tools. */
export async function startLockedMongod(options: ServerOptions, setOnlyUser: SetOnlyUser): Promise<Server> {
  const [key, password] = [newPassword(), newPassword()];
  const keyFile = resolve(options.dir, 'key');
  makePrivateFolder(options.dir);
  writePrivateFile(keyFile, key);
  const extraArgs = [
    ...['--auth', '--keyFile', keyFile],
    // Or, while there is no user, whoever connects first on loopback may make one.
    ...['--setParameter', 'enableLocalhostAuthBypass=false'],
    ...(options.extraArgs ?? []),
  ];
  const server = await startMongod({ ...options, extraArgs });
  const url = `${withLogin(server.url, mongodbUser, password)}/?authSource=admin`;
  try {
    // The key is the password of mongod's built-in user, which exists before any other.
    await setOnlyUser(`${withLogin(server.url, '__system', key)}/?authSource=local`, mongodbUser, password);
    writePrivateFile(resolve(options.dir, 'login.yml'), `uri: ${url}\n`);
  } catch (error) {
    await server.stop();
    throw error;
  }
  return { ...server, url };
}
