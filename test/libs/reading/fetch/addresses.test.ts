import { expect, test } from 'vitest';
import { isAllowedAddress, parseNetwork } from '../../../../libs/reading/fetch/addresses.js';

test.each([
  ...['127.0.0.1', '10.1.2.3', '172.31.0.1', '192.168.0.1', '169.254.0.1', '100.64.0.1', '198.18.0.1'],
  ...['0.0.0.0', '0', '224.0.0.1', '240.0.0.1', '255.255.255.255', '192.0.2.1'],
  ...['127.1', '2130706433', '0x7f000001', '0177.0.0.1', '0x7f.1', '127.0.0.1.', '１２７.0.0.1'],
  ...[
    '::',
    '::1',
    '0:0:0:0:0:0:0:1',
    'fe80::1',
    'fe80::1%eth0',
    'fd00::1',
    'fec0::1',
    'ff02::1',
    '2001:db8::1',
  ],
  ...['::ffff:127.0.0.1', '::ffff:7f00:1', '::ffff:0:a00:1', '::a00:1', '::10.0.0.1', '::8.8.8.8'],
  ...['64:ff9b::10.0.0.1', '64:ff9b:1::808:808', '2002:7f00:1::', '2002:808:808::', '2001::1', '4000::1'],
  ...['', 'shop.example', '1.2.3.4.5'],
])('%j is not public', (address) => {
  expect(isAllowedAddress(address, [])).toBe(false);
});

test.each(['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'])(
  '%s is public',
  (address) => {
    expect(isAllowedAddress(address, [])).toBe(true);
  },
);

test.each([
  ['10.0.0.0/8', '10.200.0.1', '192.168.0.1'],
  [' 127.0.0.1 ', '127.0.0.1', '127.0.0.2'],
  ['127.0.0.0/8', '::ffff:127.0.0.9', '::1'],
  ['::ffff:10.0.0.0/112', '10.0.3.4', '10.1.0.0'],
  ['fd00::/8', 'fd12::1', 'fc00::1'],
  ['::1', '::1', '127.0.0.1'],
  ['0.0.0.0/0', '192.168.0.1', 'fd00::1'],
])('%j allows %s but not %s', (cidr, inside, outside) => {
  expect(isAllowedAddress(inside, [parseNetwork(cidr)])).toBe(true);
  expect(isAllowedAddress(outside, [parseNetwork(cidr)])).toBe(false);
});

test.each(['', 'localhost', '10/8', '010.0.0.0/8', '10.0.0.0/33', '10.0.0.0/', '10.0.0.0/-1', '::/129'])(
  '%j is not a network',
  (cidr) => {
    expect(() => parseNetwork(cidr)).toThrow(`"${cidr}" is not an IP address or a CIDR`);
  },
);
