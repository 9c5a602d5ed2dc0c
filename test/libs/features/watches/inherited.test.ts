import { expect, test } from 'vitest';
import { alertInForce } from '../../../../libs/features/watches/alerts/inherited.js';

const list = { currency: 'EUR', alert: { dropPercent: 10, dropAmount: '5', cooldown: '6h' } };

test.each([
  [{ below: '50' }, false, 'EUR', { below: '50' }],
  [null, true, 'EUR', list.alert],
  [{ below: '50', dropPercent: 3 }, true, 'EUR', { ...list.alert, below: '50', dropPercent: 3 }],
  [
    { below: '50', currency: 'GBP' },
    true,
    'GBP',
    { below: '50', currency: 'GBP', dropPercent: 10, cooldown: '6h' },
  ],
  [{ below: '50', currency: 'GBP' }, true, 'EUR', list.alert],
])('%j, inheriting: %s, for a price in %s', (alert, inheritAlert, currency, inForce) => {
  expect(alertInForce({ alert, inheritAlert }, list, currency)).toEqual(inForce);
});
