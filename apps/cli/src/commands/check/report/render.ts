import { basename, relative, sep } from 'node:path';
import { renderHtml } from '@assay/support/html';
import type { GateReport } from '../gate.js';
import { renderAnnotations } from './annotations.js';
import type { Format } from './formats.js';
import { toPage } from './html.js';
import { renderMarkdown } from './markdown.js';
import { headline, withPathsFrom, type RenderOptions } from './outline.js';
import { toSarif } from './sarif.js';
import { renderTerminal } from './terminal.js';

/** A terminal's paths start from the working folder, and all others from the repository's root. */
export function render(report: GateReport, format: Format, options: RenderOptions): string {
  const { root, repository, cwd, configFile } = options;
  const gate = withPathsFrom(format === 'terminal' ? cwd : repository, root, report);
  switch (format) {
    case 'terminal':
      return renderTerminal(gate, options);
    case 'github':
      return renderAnnotations(gate) + renderTerminal(gate, options);
    case 'markdown':
      return renderMarkdown(gate);
    case 'html':
      return renderHtml(toPage(gate, basename(root)), 'assay check');
    case 'sarif':
      return toJson(toSarif(gate, relative(repository, configFile).replaceAll(sep, '/')));
    case 'json':
      return toJson({
        version: 1,
        passed: gate.outcome === 'passed',
        outcome: gate.outcome,
        summary: headline(gate),
        checks: gate.checks.map(({ report, subject, status }) => {
          const { version, check, outcome, summary, findings, coverage } = report;
          return { version, check, subject, status, outcome, summary, findings, coverage };
        }),
      });
  }
}

function toJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
