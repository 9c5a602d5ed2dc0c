import { join } from 'node:path';
import envPaths from 'env-paths';

const userFolders = () => envPaths('pricewatch', { suffix: '' });

/** The user's data folder, such as `~/.local/share/pricewatch`. */
export const defaultDataDir = (): string => userFolders().data;

/** Where database programs are installed: outside every data folder, so that all of them share one copy. */
export const defaultInstallDir = (): string => join(userFolders().cache, 'servers');
