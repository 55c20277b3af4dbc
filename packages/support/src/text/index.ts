export { decodeText, sniffEncoding, type DecodedText, type Encoding } from './decode.js';
export { LineIndex, type Position } from './line-index.js';
export { compareText, plural, truncate } from './words.js';
