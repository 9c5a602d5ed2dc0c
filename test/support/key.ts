import type { KeySource } from '#store';

export const SECRET_KEY = 'the-secret-key-of-the-tests-0123456789';

/** For a store that is opened beside a service of the tests. */
export const TEST_KEY: KeySource = {
  trust: 'sure',
  where: 'the tests',
  read: () => SECRET_KEY,
  make: () => SECRET_KEY,
};
