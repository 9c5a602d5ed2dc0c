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
  type Row,
  type Rows,
} from './cell.js';
export { ENCODINGS, type Encoding } from './csv.js';
export { DATE_ORDERS, type DateOrder, dateOrderOf, readDate, type WrittenTime } from './dates.js';
export { textOf } from './decode.js';
export { gridsOf, unpacked } from './file.js';
export { couldRun, unguard } from './formula-guard.js';
export { MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, overLimit, SheetError } from './limits.js';
export { isFragile, isMangled } from './mangling.js';
export { batchesIn, itemsIn, type Spool, spoolOf } from './spool.js';
export { walkXml } from './walk-xml.js';
export {
  CONTENT_TYPES,
  type Columns,
  type FileFormat,
  fileNameOf,
  fileOf,
  formatChoice,
  type Value,
  writeForImport,
  writeSheet,
} from './write.js';
