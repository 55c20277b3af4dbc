import { relative, resolve, sep } from 'node:path';
import type { CoverageGap, Finding } from '@assay/contracts';
import type { GatedCheck, GateReport, Status } from '../gate.js';

export interface RenderOptions {
  /** The folder that was checked, from which the reports' paths start. */
  root: string;
  repository: string;
  cwd: string;
  configFile: string;
  color: boolean;
  verbose?: boolean;
}

export const STATUS_WORDS: Record<Status, string> = {
  'could-not-run': 'could not run',
  failed: 'failed',
  incomplete: 'incomplete',
  passed: 'passed',
  'nothing-to-check': 'nothing to check',
};

export function labelOf(status: Status): string {
  return STATUS_WORDS[status].replace(/^./, (letter) => letter.toUpperCase());
}

export function headline(gate: GateReport): string {
  return `${labelOf(gate.outcome)}. ${tally(gate)}`;
}

export function tally({ checks }: GateReport): string {
  const counts = Object.entries(STATUS_WORDS).flatMap(([status, words]) => {
    const count = checks.filter((check) => check.status === status).length;
    if (count === 0) return [];
    return status === 'nothing-to-check' ? `${count} with ${words}` : `${count} ${words}`;
  });
  return `Checks: ${counts.join(', ')}.`;
}

export function titleOf({ report, subject }: GatedCheck): string {
  return subject === undefined ? report.check : `${report.check} ${subject}`;
}

/** The same report, with its paths starting from `base`. */
export function withPathsFrom(base: string, root: string, gate: GateReport): GateReport {
  const move = (path: string): string =>
    relative(base, resolve(root, path)).replaceAll(sep, '/') || '.';
  const moved = <Item extends Pick<Finding, 'location'>>(item: Item): Item => ({
    ...item,
    location: item.location && { ...item.location, file: move(item.location.file) },
  });
  const checks = gate.checks.map(({ report, subject, ...check }) => ({
    ...check,
    subject: subject && move(subject),
    report: {
      ...report,
      findings: report.findings.map((each) => ({ ...moved(each), flow: each.flow?.map(moved) })),
      coverage: {
        ...report.coverage,
        gaps: report.coverage.gaps.map((gap) => ({ ...gap, path: gap.path && move(gap.path) })),
      },
    },
  }));
  return { ...gate, checks };
}

export function placeOf({ location }: Finding): string {
  return location ? `${location.file}:${location.startLine}` : '';
}

/** The one gap of a check that could not run is its summary already. */
export function listedGaps({ status, report }: GatedCheck): string[] {
  return status === 'could-not-run' ? [] : report.coverage.gaps.map(describeGap);
}

export function describeGap({ path, message }: CoverageGap): string {
  return path === undefined || message.includes(path) ? message : `${path}: ${message}`;
}
