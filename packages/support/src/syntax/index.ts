export {
  loadParser,
  loadParsers,
  UnparsableError,
  withTree,
  type Grammar,
  type Parsers,
} from './parser-loader.js';
