export {
  checkApp,
  draftFromApp,
  selfTestApp,
  type BrowserOptions,
  type BrowserReport,
} from './check-app.js';
export { readMatrix, readSettings, readStorageState } from './input-files.js';
export { findChromium } from './launch/chromium.js';
export { htmlSection } from './report/html.js';
export { renderBrowserReport, type BrowserFormat } from './report/render.js';
