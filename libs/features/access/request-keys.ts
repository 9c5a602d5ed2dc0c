import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';

const CIPHER = 'aes-256-gcm';
const [IV_BYTES, TAG_BYTES] = [12, 16];

export interface KeptReply {
  status: number;
  type: string;
  body: string;
}

/**
 * All that is stored of a keyed request is made with its caller's token, of which MongoDB holds only a hash. So
 * the database reveals neither a secret in the request nor one in the reply, and each token has keys of its own.
 */
export function keysOf(token: string, idempotencyKey: string) {
  const root = createHmac('sha256', token).update(idempotencyKey).digest();
  const derive = (purpose: string, data: string | Buffer = '') =>
    createHmac('sha256', root).update(`${purpose}\n`).update(data).digest();
  return {
    derive,

    async seal(reply: KeptReply): Promise<Buffer> {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv(CIPHER, derive('reply'), iv);
      // An import's list of rejected rows can be larger than a document.
      const text = Buffer.concat([
        cipher.update(await promisify(gzip)(JSON.stringify(reply))),
        cipher.final(),
      ]);
      return Buffer.concat([iv, cipher.getAuthTag(), text]);
    },

    async open(sealed: Buffer): Promise<KeptReply> {
      const decipher = createDecipheriv(CIPHER, derive('reply'), sealed.subarray(0, IV_BYTES));
      decipher.setAuthTag(sealed.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
      const packed = Buffer.concat([
        decipher.update(sealed.subarray(IV_BYTES + TAG_BYTES)),
        decipher.final(),
      ]);
      return JSON.parse((await promisify(gunzip)(packed)).toString());
    },
  };
}
