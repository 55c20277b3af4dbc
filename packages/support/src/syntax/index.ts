export { loadParser, loadParsers, withTree, type Grammar, type Parsers } from './parser-loader.js';
