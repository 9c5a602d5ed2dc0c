import which from 'which';
import type { Progress } from './aloud.js';
import { obtainImage } from './engine.js';
import { type CondaPackage, findInstalled, install } from './install.js';
import type { Program } from './server.js';

// A name without its registry makes Podman ask which one is meant.
const sources = {
  redis: { program: 'redis-server', spec: 'redis-server', image: 'docker.io/library/redis:8' },
  // Both of one release series: mongod opens only data files of its own series or the one before.
  mongodb: { program: 'mongod', spec: 'mongodb=8.0', image: 'docker.io/library/mongo:8.0' },
} satisfies Record<string, CondaPackage & { image: string }>;

// Fastest first.
const installers = ['micromamba', 'mamba', 'conda'];
const engines = ['docker', 'podman'];

const ownServers = `  Use servers that you already have:
    export REDIS_URL=redis://:PASSWORD@HOST:6379 MONGODB_URL=mongodb://USER:PASSWORD@HOST:27017`;

const onWindows = `pricewatch runs its own databases on Linux, macOS and WSL, not on Windows. Either of these will do:

  Run everything in containers, from a clone of the repository:
    cp .env.example .env    # then fill in its secrets
    docker compose up --build

${ownServers}`;

const otherWays = `Any one of these will do:

  Install Podman, or Docker with its engine running and open to your user ("docker ps" must work), and start again.

  Install micromamba and start again; pricewatch then installs the databases itself:
    brew install micromamba  # macOS
    "$SHELL" <(curl -L https://micro.mamba.pm/install.sh)  # Linux

${ownServers}`;

export interface ProgramSearch {
  need: { redis: boolean; mongodb: boolean };
  /** The value of PATH. */
  path: string | undefined;
  installDir: string;
  progress: Progress;
}

/** Each is present if it was needed. */
export interface ServerPrograms {
  redis?: Program;
  mongodb?: Program;
}

/** Finds each needed program on PATH or in the install folder, else installs it from conda-forge, else takes its image. */
export async function findServerPrograms(search: ProgramSearch): Promise<ServerPrograms> {
  const { need, path, installDir, progress } = search;
  const needed = (['redis', 'mongodb'] as const).filter((database) => need[database]);
  if (needed.length > 0 && process.platform === 'win32') throw new Error(onWindows);
  const onPath = (program: string) => (path ? which.sync(program, { path, nothrow: true }) : null);
  const programs: ServerPrograms = {};
  for (const database of needed) {
    const found = onPath(sources[database].program) ?? findInstalled(installDir, sources[database]);
    if (found) programs[database] = found;
  }
  const missing = () => needed.filter((database) => !programs[database]);

  const allOnPath = (names: string[]) => names.flatMap((name) => onPath(name) ?? []);
  const ways: ((source: (typeof sources)['redis']) => Promise<Program>)[] = [];
  const [installer] = allOnPath(installers);
  if (installer) ways.push((source) => install(source, { installer, installDir, progress }));
  for (const engine of allOnPath(engines)) ways.push(({ image }) => obtainImage(engine, image, progress));

  const failures: string[] = [];
  for (const obtain of ways) {
    try {
      for (const database of missing()) programs[database] = await obtain(sources[database]);
    } catch (error) {
      failures.push((error as Error).message);
    }
  }
  if (missing().length === 0) return programs;

  const names = missing().map((database) => sources[database].program);
  const why =
    failures.length > 0
      ? `and could not get it:\n\n${failures.join('\n\n')}`
      : 'and no docker, podman, micromamba, mamba or conda to get it with.';
  throw new Error(`Found no ${names.join(' or ')} on PATH, ${why}\n\n${otherWays}`);
}
