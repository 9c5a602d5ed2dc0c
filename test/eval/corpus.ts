import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

type Detail =
  | 'condition'
  | 'taxIncluded'
  | 'quantity'
  | 'shipping'
  | 'couponPrice'
  | 'brand'
  | 'model'
  | 'seller'
  | 'variants'
  | 'sellers'
  | 'status';

/** A null among a field's values accepts no answer too. `variants` holds their number, and `sellers` their prices. */
export interface Labels extends Partial<Record<Detail, (string | null)[]>> {
  url: string;
  set?: string;
  repo?: string;
  price?: string[];
  currency?: string[];
  availability?: string[];
  sku?: string[];
  count?: number;
  first?: { title: string; price: string };
  next?: string | null;
}

export interface LabelledPage {
  id: string;
  labels: Labels;
  bytes: Buffer;
}

/** Reads a folder with `truth.json` and `pages/<id>.html` or `.html.gz`. */
export function readCorpus(folder: string): LabelledPage[] {
  const truth: Record<string, Labels> = JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8'));
  return Object.entries(truth).map(([id, labels]) => {
    const path = join(folder, 'pages', `${id}.html`);
    return {
      id,
      labels,
      bytes: existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`)),
    };
  });
}

/** The page without JSON-LD, microdata, RDFa and meta tags, but for the one that names its charset. */
export function withoutStructuredData(bytes: Buffer): Buffer {
  const stripped = bytes
    .toString('latin1')
    .replace(/<script[^>]*ld\+json[^>]*>.*?<\/script>/gis, '')
    .replace(/<meta(?![^>]*charset)[^>]*>/gi, '')
    .replace(
      /\s(?:itemprop|itemtype|itemid|typeof|property)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)|\sitemscope(?:="[^"]*")?/gi,
      '',
    );
  return Buffer.from(stripped, 'latin1');
}
