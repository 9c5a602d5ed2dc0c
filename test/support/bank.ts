import { listen } from './shop.js';

export const dayBefore = (days: number) =>
  new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** The European Central Bank's form, from days to their rates for a euro. */
export const ratesXml = (days) => `<?xml version="1.0" encoding="UTF-8"?>
<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
<gesmes:subject>Reference rates</gesmes:subject><Cube>${Object.entries(days)
  .map(
    ([day, rates]) =>
      `<Cube time='${day}'>${Object.entries(rates)
        .map(([code, rate]) => `<Cube currency='${code}' rate='${rate}'/>`)
        .join('')}</Cube>`,
  )
  .join('\n')}</Cube></gesmes:Envelope>`;

/** Serves `days`, and in its file of all history `past` too. Set `status` to make it fail. */
export async function startBank(days = {}, past = {}) {
  const bank = { days, status: 200, requests: [] as string[] };
  const { origin, close } = await listen(({ url }, response) => {
    bank.requests.push(url);
    response
      .writeHead(bank.status, { 'content-type': 'text/xml' })
      .end(ratesXml({ ...bank.days, ...(url.endsWith('-hist.xml') && past) }));
  });
  return Object.assign(bank, { url: `${origin}/eurofxref-hist-90d.xml`, close });
}
