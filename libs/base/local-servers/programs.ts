import which from 'which';
import { type CondaPackage, findInstalled, install } from './install.js';

const packages = {
  redis: { program: 'redis-server', spec: 'redis-server' },
  // Pinned to a release series: mongod opens only data files of its own series or the one before.
  mongodb: { program: 'mongod', spec: 'mongodb=8.0' },
} satisfies Record<string, CondaPackage>;

// Fastest first.
const installers = ['micromamba', 'mamba', 'conda'];

const otherWays = `Any one of these will do:

  Run everything in containers, from a clone of the repository:
    cp .env.example .env    # then fill in its secrets
    docker compose up --build

  Use servers that you already have:
    export REDIS_URL=redis://:PASSWORD@HOST:6379 MONGODB_URL=mongodb://USER:PASSWORD@HOST:27017`;

const getAnInstaller = `  Install micromamba and start again; pricewatch then installs the databases itself:
    brew install micromamba  # macOS
    "$SHELL" <(curl -L https://micro.mamba.pm/install.sh)  # Linux`;

export interface ProgramSearch {
  need: { redis: boolean; mongodb: boolean };
  /** The value of PATH. */
  path: string | undefined;
  installDir: string;
  progress: (line: string) => void;
}

/** Paths of `redis-server` and `mongod`, each present if it was needed. */
export interface ServerPrograms {
  redis?: string;
  mongodb?: string;
}

/** Finds each needed program on PATH, else in the install folder, else installs it there from conda-forge. */
export async function findServerPrograms(search: ProgramSearch): Promise<ServerPrograms> {
  const { need, path, installDir, progress } = search;
  const needed = (['redis', 'mongodb'] as const).filter((database) => need[database]);
  if (needed.length > 0 && process.platform === 'win32') {
    throw new Error(
      `pricewatch runs its own databases on Linux, macOS and WSL, not on Windows. ${otherWays}`,
    );
  }
  const onPath = (program: string) => (path ? which.sync(program, { path, nothrow: true }) : null);
  const programs: ServerPrograms = {};
  for (const database of needed) {
    const found = onPath(packages[database].program) ?? findInstalled(installDir, packages[database]);
    if (found) programs[database] = found;
  }
  const missing = needed.filter((database) => !programs[database]);
  if (missing.length === 0) return programs;

  const installer = installers.map(onPath).find(Boolean);
  if (!installer) {
    const names = missing.map((database) => packages[database].program).join(' or ');
    throw new Error(
      `Found no ${names} on PATH, and no micromamba, mamba or conda to install with. ${otherWays}\n\n${getAnInstaller}`,
    );
  }
  for (const database of missing) {
    const wanted = packages[database];
    programs[database] = await install(wanted, { installer, installDir, progress }).catch((cause: Error) => {
      throw new Error(`Could not install ${wanted.program}: ${cause.message}\n\n${otherWays}`, { cause });
    });
  }
  return programs;
}
