import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BrowserFinding } from '@assay/browser-invariants';
import { part, type Badge, type FindingCard, type Section } from '@assay/support/html';
import { plural } from '@assay/support/text';
import type { BrowserReport } from '../check-app.js';
import type { CheckedWindow } from '../gather/session.js';
import {
  factsOf,
  headline,
  notCheckedByReason,
  occurrences,
  remarkOn,
  windowName,
} from './outline.js';

const MOST_SCREENSHOT_BYTES = 10e6;

const STATUSES: Record<BrowserReport['results'][number]['status'], Badge> = {
  pass: { label: 'Passed', tone: 'good' },
  fail: { label: 'Failed', tone: 'bad' },
  'not-run': { label: 'Not run', tone: 'neutral' },
};

const OUTCOMES: Record<BrowserFinding['outcome'], Badge> = {
  failed: STATUSES.fail,
  undecided: { label: 'Undecided', tone: 'warn' },
  accepted: { label: 'Accepted', tone: 'neutral' },
};

/**
 * The HTML report as plain data, for a page that holds other checks too.
 * `cwd` is that of the run, from where its screenshots are read.
 */
export function htmlSection(report: BrowserReport, { cwd = '.' }: { cwd?: string } = {}): Section {
  const { windows } = report.metadata;
  return {
    kind: 'section',
    title: report.source,
    verdict: STATUSES[report.passed ? 'pass' : 'fail'],
    summary: headline(report).replace(/^\w+: /, ''),
    blocks: [
      findings('Failures', report, 'failed'),
      screenshots(windows, cwd),
      findings('Undecided', report, 'undecided'),
      part('Not checked', {
        kind: 'facts',
        items: notCheckedByReason(report).map(([reason, targets]) => [
          reason,
          { names: targets.map((name) => ({ name })) },
        ]),
      }),
      invariants(report),
      budgets(windows),
      findings('Accepted', report, 'accepted'),
    ],
  };
}

function findings(
  title: string,
  report: BrowserReport,
  outcome: BrowserFinding['outcome'],
): Section {
  const items = occurrences(report, outcome).map((occurrence): FindingCard => ({
    severity: OUTCOMES[outcome],
    title: occurrence.finding.message,
    rule: occurrence.finding.id,
    facts: factsOf(occurrence).map(([label, value]) => [
      label.charAt(0).toUpperCase() + label.slice(1),
      label === 'reason' ? value : { code: value },
    ]),
    folded: outcome !== 'failed',
  }));
  return part(title, { kind: 'findings', items });
}

function screenshots(windows: CheckedWindow[], cwd: string): Section {
  let room = MOST_SCREENSHOT_BYTES;
  let leftOut = 0;
  const items = windows.flatMap((window) => {
    if (window.screenshot === undefined) return [];
    const image = room > 0 ? readIfThere(resolve(cwd, window.screenshot)) : undefined;
    room -= image?.length ?? 0;
    if (image && room >= 0)
      return { caption: windowName(window), pngBase64: image.toString('base64') };
    leftOut++;
    return [];
  });
  return {
    ...part('Screenshots', { kind: 'screenshots', items }),
    ...(leftOut > 0 && {
      summary: `${plural(leftOut, 'screenshot')} left out: unreadable, or past ${MOST_SCREENSHOT_BYTES / 1e6} MB in all.`,
    }),
  };
}

function readIfThere(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function invariants(report: BrowserReport): Section {
  return part('Invariants', {
    kind: 'table',
    columns: [
      { title: 'Result', width: 'narrow' },
      { title: 'Invariant', width: 'medium' },
      { title: 'Remarks', width: 'wide' },
    ],
    items: report.results.map((result) => [
      STATUSES[result.status],
      { code: result.id },
      remarkOn(report, result),
    ]),
  });
}

function budgets(windows: CheckedWindow[]): Section {
  return part('JavaScript run', {
    kind: 'table',
    columns: [
      { title: 'Page or action', width: 'medium' },
      { title: 'Bytes against budget', width: 'wide' },
    ],
    items: windows.map((window) => {
      const { executedBytes: bytes } = window;
      const measured = bytes === null ? 'not measured' : { bytes, budget: budgetOf(window) };
      return [{ code: windowName(window) }, measured];
    }),
  });
}

/** A verdict states its budget only in the details of that result. */
function budgetOf({ results }: CheckedWindow): number | undefined {
  const details = results.find(({ id }) => id.startsWith('MLA-I5-'))?.details ?? [];
  const budget = /the budget is (\d+)/.exec(details.join('\n'))?.[1];
  return budget === undefined ? undefined : Number(budget);
}
