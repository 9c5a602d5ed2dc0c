import { statSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ask, type Image } from './engine.js';
import { spawnDetached, TETHER_SCRIPT, type Tethered } from './tether.js';

const stopGraceS = 20;
// It has had SIGTERM since its client went, and MongoDB's journal makes SIGKILL safe.
const leftoverGraceS = 3;
// The engine may be removing the container at the same moment, and then refuses to do it twice.
const removeTries = 20;
const removePauseMs = 250;

export interface Contained {
  program: string;
  /** A path under `dir` is given as it is on this machine. */
  args: string[];
  env: Record<string, string>;
  dir: string;
  /** Where the image expects its data. */
  mountedAt: string;
  /** The same inside and outside. */
  port: number;
}

/** A copy of the folder gets another name, and the folder keeps its own by whatever path it is reached. */
function nameOf({ program, dir }: Contained): string {
  const { dev, ino } = statSync(dir, { bigint: true });
  return `pricewatch-${program}-${dev.toString(36)}-${ino.toString(36)}`;
}

function confinedTo({ dir, mountedAt }: Contained): string[] {
  return [
    ...['run', '--rm', '--pull', 'never', '--log-driver', 'none'],
    // Unlike --volume, it takes any path, and makes no empty folder on an engine that cannot see this one.
    ...['--mount', `type=bind,"source=${dir.replaceAll('"', '""')}",target=${mountedAt}`],
    // Either would keep the container from the user's files: remapped ids, and SELinux's labels.
    ...['--userns', 'host', '--security-opt', 'label=disable'],
    ...['--cap-drop', 'ALL', '--security-opt', 'no-new-privileges'],
    // Docker's client sends 0 for no limit, which Podman's engine with runc 1.4 takes to allow one process.
    ...['--pids-limit', '-1'],
  ];
}

/** Who this user is inside a container: the same under a rootful engine, root under a rootless one. */
function ownerInside({ engine, name }: Image, server: Contained): Promise<string> {
  const stat = ['--network', 'none', '--entrypoint', 'stat', name, '-c', '%u:%g', server.mountedAt];
  return ask(engine, [...confinedTo(server), ...stat]).catch((cause: Error) => {
    throw new Error(
      `${basename(engine)} cannot run ${name} on ${server.dir}. Its engine must be on this machine, and allowed to share that folder.\n${cause.message}`,
    );
  });
}

async function remove(engine: string, name: string, graceS: number): Promise<void> {
  for (
    let attempt = 1;
    await ask(engine, ['ps', '--all', '--quiet', '--filter', `name=^${name}$`]);
    attempt++
  ) {
    try {
      await ask(engine, ['stop', '-t', String(graceS), name]);
      await ask(engine, ['rm', '--force', '--volumes', name]);
      return;
    } catch (error) {
      if (attempt === removeTries) throw error;
      await sleep(removePauseMs);
    }
  }
}

/**
 * Runs a server in a container, in place of any that is left on its folder. The child is the engine's client,
 * which passes on signals, output and the tether; `ended` resolves once the container is gone too.
 */
export async function spawnContainer(image: Image, server: Contained, output: number): Promise<Tethered> {
  const { program, dir, mountedAt, port } = server;
  const name = nameOf(server);
  await remove(image.engine, name, leftoverGraceS);
  const inside = (arg: string) =>
    `${arg}${sep}`.startsWith(`${dir}${sep}`) ? mountedAt + arg.slice(dir.length) : arg;
  const args = [
    ...confinedTo(server),
    ...['--name', name, '--interactive', '--publish', `127.0.0.1:${port}:${port}`],
    ...Object.entries(server.env).flatMap(([key, value]) => ['--env', `${key}=${value}`]),
    // The images' entry points would give the folder to a user of their own, and so take it from this one.
    ...['--user', await ownerInside(image, server), '--entrypoint', '/bin/sh'],
    ...[image.name, '-c', TETHER_SCRIPT, program, ...server.args.map(inside)],
  ];
  const { child, ended } = spawnDetached(image.engine, args, output);
  return {
    child,
    ended: ended.then((how) =>
      remove(image.engine, name, child.signalCode === 'SIGKILL' ? 0 : stopGraceS).then(
        () => how,
        (error: Error) => `${how} (${error.message})`,
      ),
    ),
  };
}
