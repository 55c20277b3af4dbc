export { renderCodeFrame, type CodeFrame } from './code-frame.js';
export { markdownCode, markdownFence, markdownText, terminalText } from './escape.js';
export { palette, type Palette } from './palette.js';
export {
  sarifLevel,
  sarifLocation,
  sarifLog,
  sarifMessage,
  sarifResult,
  sarifUri,
} from './sarif.js';
