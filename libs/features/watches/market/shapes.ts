import { z } from 'zod';
import { httpUrl, shopName } from '#base/shapes';
import { MASK } from '#features/notify';
import { isReservedHeader } from '#reading/fetch';

const TOKEN = /^[\w!#$%&'*+.^`|~-]{1,200}$/;

const header = z
  .strictObject({
    name: z
      .string()
      .regex(TOKEN, "must be a header's name")
      .refine((name) => !isReservedHeader(name), 'is set by pricewatch itself')
      .refine((name) => !/^cookie$/i.test(name), 'belongs in "cookies"')
      .refine((name) => !/^proxy-/i.test(name), 'belongs in "proxy", as user:password@'),
    value: z.string().regex(/^[ -~]{0,4000}$/, 'must be one line of ASCII, up to 4,000 characters'),
  })
  .refine(({ name, value }) => !/^user-agent$/i.test(name) || value === MASK || /pricewatch/i.test(value), {
    path: ['value'],
    error: 'must name pricewatch: a shop is told who is asking',
  });

const cookie = z.strictObject({
  name: z.string().regex(TOKEN, "must be a cookie's name"),
  value: z
    .string()
    .regex(/^[ -:<-~]{0,4000}$/, 'must be one line of ASCII without a semicolon, up to 4,000 characters'),
});

function canDecode(text: string): boolean {
  return !/%(?![\da-f]{2})/i.test(text) && !new URLSearchParams(`a=${text}`).toString().includes('%EF%BF%BD');
}

/** What is sent with each request for a page. */
export const sentFields = {
  headers: z.array(header).max(30).default([]),
  cookies: z.array(cookie).max(50).default([]),
  proxy: httpUrl.refine(canDecode, 'must write a % as %25').nullable().default(null),
};

const ABOUT_SHOPS = 'The only shops that get the cookies and the secret headers.';
export const marketShape = z.object({ ...sentFields, shops: z.array(z.string()).describe(ABOUT_SHOPS) });
export const marketRequest = z.strictObject({
  ...sentFields,
  shops: z
    .array(shopName)
    .optional()
    .describe(`${ABOUT_SHOPS} By default they stay, and a new secret adds those that the list watches.`),
});

/** What makes shops answer as they do for one region. It goes over a shop's profile. */
export type Market = z.output<typeof marketShape>;
export type Named = Market['headers'][number];
