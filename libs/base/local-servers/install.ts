import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Progress, runAloud } from './aloud.js';
import { type Claim, claimFolder } from './claim.js';

const waitForOtherInstallMs = 250;

export interface CondaPackage {
  program: string;
  spec: string;
}

// A conda environment cannot be moved into place, so a mark written last says that it is whole.
function layout(installDir: string, { program, spec }: CondaPackage) {
  const prefix = resolve(installDir, spec.replace('=', '-'));
  return { prefix, programFile: join(prefix, 'bin', program), doneMark: join(prefix, '.installed') };
}

/** The program's path, if an earlier install ran to its end. */
export function findInstalled(installDir: string, wanted: CondaPackage): string | null {
  const { programFile, doneMark } = layout(installDir, wanted);
  return existsSync(doneMark) && existsSync(programFile) ? programFile : null;
}

/** Installs a package from conda-forge, unless another process does so first, and returns its program's path. */
export async function install(
  wanted: CondaPackage,
  { installer, installDir, progress }: { installer: string; installDir: string; progress: Progress },
): Promise<string> {
  const { prefix, programFile, doneMark } = layout(installDir, wanted);
  const claim = await waitForTurn(installDir, progress);
  try {
    if (findInstalled(installDir, wanted)) return programFile;
    progress(`Installing ${wanted.spec} from conda-forge with ${basename(installer)}, once, into ${prefix}`);
    await rm(prefix, { recursive: true, force: true });
    const args = [
      'create',
      '--yes',
      '--prefix',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      wanted.spec,
    ];
    await runAloud(installer, args, progress, claim.track);
    if (!existsSync(programFile)) throw new Error(`${basename(installer)} left no ${programFile}.`);
    await writeFile(doneMark, '');
    progress(`Installed ${wanted.program}.`);
    return programFile;
  } finally {
    claim.release();
  }
}

async function waitForTurn(installDir: string, progress: Progress): Promise<Claim> {
  for (let first = true; ; first = false) {
    const claim = await claimFolder(installDir);
    if (!('heldByPid' in claim)) return claim;
    if (first) progress(`Waiting for process ${claim.heldByPid}, which is installing into ${installDir}`);
    await sleep(waitForOtherInstallMs);
  }
}
