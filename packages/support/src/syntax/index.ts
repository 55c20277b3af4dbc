export { loadParser, withTree, type Grammar } from './parser-loader.js';
