import type { Grid } from './cell.js';
import { type Encoding, gridsOfText } from './csv.js';
import { SheetError } from './limits.js';
import { gridsOfWorkbook } from './xlsx.js';

/** What people send by mistake, by how it begins. */
const OTHER_FILES = [
  ['\xd0\xcf\x11\xe0', 'an .xls workbook, or one with a password'],
  ['%PDF', 'a PDF'],
  ['{\\rtf', 'rich text'],
  ['\x1f\x8b', 'compressed with gzip'],
  ['\x89PNG', 'a picture'],
  ['\xff\xd8\xff', 'a picture'],
] as const;

/** Goes by the content, since names and content types are often wrong. */
export async function gridsOf(bytes: Buffer, encoding: Encoding | undefined): Promise<Grid[]> {
  const start = bytes.toString('latin1', 0, 8);
  const other = OTHER_FILES.find(([signature]) => start.startsWith(signature));
  if (other) throw new SheetError(`The file is ${other[1]}. Save it as plain XLSX or CSV.`);
  return start.startsWith('PK\x03\x04') ? gridsOfWorkbook(bytes) : gridsOfText(bytes, encoding);
}
