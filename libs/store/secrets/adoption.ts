/** What a database knows of its key. */
export interface KeyRecord {
  /** `plain`: a process has run without a key. `offered`: one has a key, which has yet to be seen again. */
  state: 'plain' | 'offered' | 'sealed';
  keyId: string | null;
  /** Every secret from before the key has been encrypted. */
  isSwept?: boolean;
}

/**
 * How sure a process is that its key will outlast it, and reach the installation's other processes.
 * - `sure`: it is a setting, or lies with the database's own files.
 * - `likely`: it lies in a lasting folder, but the database is elsewhere and may have other users.
 * - `unsure`: it is used only if the database has it already.
 */
export type Trust = 'sure' | 'likely' | 'unsure';

/**
 * What a starting process makes of the record: `seal` under its key, `offer` that key, stay `plain`, or `keep` it.
 * Data that is in use is sealed under a `likely` key only at a second start, if no process has lacked the key by then.
 */
export function judgeKey(
  record: KeyRecord | null,
  { trust, keyId, isEmpty }: { trust: Trust; keyId: string | null; isEmpty: boolean },
): 'seal' | 'offer' | 'plain' | 'keep' {
  if (record?.state === 'sealed') return 'keep';
  if (trust === 'sure') return 'seal';
  if (!record) return trust === 'unsure' ? 'plain' : isEmpty ? 'seal' : 'offer';
  if (record.state === 'plain') return 'keep';
  if (record.keyId !== keyId) return 'plain';
  return trust === 'likely' ? 'seal' : 'keep';
}
