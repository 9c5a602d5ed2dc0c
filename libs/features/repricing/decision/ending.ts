import Big from 'big.js';

/** Rounds to the prices that end so: every 1 for "0.90", every 10 for "9.00", every 100 for "99". */
export function endingIn(ending: string | undefined) {
  if (ending === undefined) return { down: (price: Big) => price, up: (price: Big) => price };
  const [whole = '0'] = ending.split('.');
  const digits = whole === '0' ? 0 : whole.length;
  const gap = Big(10).pow(digits);
  function down(price: Big): Big {
    const near = price.round(-digits, Big.roundDown).plus(ending as string);
    return near.gt(price) ? near.minus(gap) : near;
  }
  return { down, up: (price: Big) => (down(price).eq(price) ? price : down(price).plus(gap)) };
}
