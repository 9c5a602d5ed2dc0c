import { expect, it } from 'vitest';
import { excerptOf, publicUrl, secretsInUrl } from '../../../../libs/features/notify/secrets.js';

const url = new URL('https://me:p%40ss%C3%A9@eo7k2.relay.net/api/webhooks/81/Zx9_qT4mmVa77Lp?sig=a%2Bb9&k3y');
const excerpt = (body) => excerptOf(body, secretsInUrl(url))?.replaceAll('\u200b', '') ?? null;

it.each([
  ['{"message": "Unknown Webhook", "code": 10015}', '{"message": "Unknown Webhook", "code": 10015}'],
  ['channel_is_archived\n', 'channel_is_archived'],
  ['<html><style>p{}</style><h1>502</h1><p>Bad &amp; slow</p><script>x()', '502 Bad & slow'],
  ['x\0\u001b[31m\r\ny\u202e <img>', 'x [31m y ‹img›'],
  [' \n', null],
])('the excerpt of %j is %j', (body, expected) => {
  expect(excerpt(body)).toBe(expected);
});

it('keeps 300 characters, and no start of a secret that stands at their end', () => {
  expect(excerpt('x '.repeat(30_000))).toHaveLength(300);
  expect(excerpt(`${'x '.repeat(146)}qT4mmVa77Lp and more`)).not.toContain('qT4');
});

it.each([
  ['as it is', '/api/webhooks/81/Zx9_qT4mmVa77Lp', '/***'],
  ['percent-encoded', '%2F81%2FZx9_qT4mmVa77Lp', '/***'],
  ['in JSON', '81\\/Zx9_qT4mmVa77Lp p@ss\\u00e9', '*** ***'],
  ['in HTML', '81&#x2F;Zx9&#95;qT4mmVa77Lp', '***'],
  ['cut short', 'qT4mmVa7', '***'],
  ['in lower case, within a word', 'tokenqt4mmva77lp', '***'],
  ['from the query', 'sig=a%2Bb9 a+b9 k3y', 'sig=*** *** ***'],
  ['from the host', 'eo7k2.relay.net', '***.relay.net'],
  ['as Basic authentication', Buffer.from('me:p@ssé').toString('base64'), '***'],
  ['as an SMTP login', Buffer.from('\0me\0p@ssé').toString('base64').replaceAll('=', ''), '***'],
])('masks a secret that is quoted %s', (_, quoted, masked) => {
  expect(excerpt(`No ${quoted} here`)).toBe(`No ${masked} here`);
});

it.each([
  [url.href, 'https://***.relay.net/***'],
  ['https://a_b-.c.example.co.uk:8443/', 'https://***.example.co.uk:8443/***'],
  ['https://ntfy.sh/topic', 'https://ntfy.sh/***'],
  ['http://user:pw@127.0.0.1:9/hook?key=1#x', 'http://127.0.0.1:9/***'],
  ['http://[::1]/hook', 'http://[::1]/***'],
])('%s is %s to those who could not set it', (text, shown) => {
  expect(publicUrl({ url: text })).toBe(shown);
});
