import type { BrowserReport } from '../check-app.js';
import { renderJunit } from './junit.js';
import { renderMarkdown } from './markdown.js';
import { renderSarif } from './sarif.js';
import { renderTerminal } from './terminal.js';

const RENDERERS = {
  terminal: renderTerminal,
  json: (report: BrowserReport) => `${JSON.stringify(report, null, 2)}\n`,
  markdown: renderMarkdown,
  sarif: renderSarif,
  junit: renderJunit,
};

export type BrowserFormat = keyof typeof RENDERERS;

export function renderBrowserReport(
  report: BrowserReport,
  { format, ...options }: { format: BrowserFormat; color?: boolean; verbose?: boolean },
): string {
  return RENDERERS[format](report, options);
}
