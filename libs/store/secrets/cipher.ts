import { createCipheriv, createDecipheriv, createHmac, hkdfSync } from 'node:crypto';
import { Binary } from 'mongodb';

const CIPHER = 'aes-256-gcm';
const [IV_BYTES, TAG_BYTES] = [12, 16];

/** No text that a user enters can pass for this. */
export const isSealed = (value: unknown): value is Binary =>
  value instanceof Binary && value.sub_type === Binary.SUBTYPE_USER_DEFINED;

/** A text's nonce is a keyed hash of it. So equal texts are sealed alike, and a query can ask for one. */
export function cipherOf(key: string) {
  const derive = (purpose: string) => Buffer.from(hkdfSync('sha256', key, 'pricewatch', purpose, 32));
  const [textKey, nonceKey] = [derive('text'), derive('nonce')];
  return {
    /** Names the key, and gives nothing of it away. */
    id: derive('id').toString('hex', 0, 8),

    seal(text: string): Binary {
      const iv = createHmac('sha256', nonceKey).update(text).digest().subarray(0, IV_BYTES);
      const cipher = createCipheriv(CIPHER, textKey, iv);
      const parts = [iv, cipher.update(text), cipher.final(), cipher.getAuthTag()];
      return new Binary(Buffer.concat(parts), Binary.SUBTYPE_USER_DEFINED);
    },

    open(sealed: Binary): string {
      const bytes = sealed.value();
      try {
        const iv = bytes.subarray(0, IV_BYTES);
        const decipher = createDecipheriv(CIPHER, textKey, iv, { authTagLength: TAG_BYTES });
        decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
        const parts = [decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()];
        return Buffer.concat(parts).toString();
      } catch (cause) {
        throw new Error('A stored secret is damaged, or was encrypted under another key.', { cause });
      }
    },
  };
}

export type Cipher = ReturnType<typeof cipherOf>;
