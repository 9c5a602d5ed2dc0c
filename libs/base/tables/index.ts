export { type DecimalMark, decimalMarkOf, isDoubtful, readAmount } from './amounts.js';
export {
  type Cell,
  CellError,
  EMPTY,
  type Grid,
  isFilled,
  isPlaceholder,
  namedRows,
  quoted,
} from './cell.js';
export { ENCODINGS, type Encoding } from './csv.js';
export { gridsOf } from './file.js';
export { MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, overLimit, SheetError } from './limits.js';
export { CONTENT_TYPES, type Columns, writeSheet } from './write.js';
