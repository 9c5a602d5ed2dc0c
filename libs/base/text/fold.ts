/** Lower case without accents, so that `ÉPUISÉ`, `épuisé` and `epuise` are one word. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^\n -~]/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u064b-\u0655]/g, '')
    .normalize('NFC')
    .replaceAll('ı', 'i')
    .replaceAll('’', "'");
}
