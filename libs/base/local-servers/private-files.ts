import { chmodSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';

const stickyBit = 0o1000;
const othersBits = 0o077;

/** Makes the folder if it is missing, and closes it to every other user. Throws if that cannot be done. */
export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const refuse = (cause: string, remedy: string) =>
    new Error(
      `Cannot keep ${folder} private: ${cause}. ${remedy}, or set PRICEWATCH_DATA_DIR to another folder.`,
    );
  const { uid, mode } = statSync(folder);
  if (uid !== process.getuid?.()) {
    throw refuse(`it belongs to another user (uid ${uid})`, 'Run as that user, take it over with chown -R');
  }
  // Closing a folder such as /tmp would break every other program that uses it.
  if (mode & stickyBit) throw refuse('all users share it', 'Use a folder inside it');
  chmodSync(folder, 0o700);
  if (statSync(folder).mode & othersBits) {
    throw refuse('its file system ignores permissions', 'Mount it with permissions');
  }
}

/** Writes a file that only this user can read, whatever the mode of a file that was there. */
export function writePrivateFile(file: string, text: string): void {
  rmSync(file, { force: true });
  writeFileSync(file, text, { mode: 0o600, flag: 'wx', flush: true });
}
