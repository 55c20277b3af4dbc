import { compareSeverity, type CheckReport } from '@assay/contracts';
import type { FinishedCheck } from './run-checks.js';

export type Status = 'passed' | 'nothing-to-check' | 'incomplete' | 'failed' | 'could-not-run';
export type Outcome = Exclude<Status, 'nothing-to-check'>;

export type GatedCheck = FinishedCheck & { status: Status };

export interface GateReport {
  outcome: Outcome;
  checks: GatedCheck[];
}

const WORST_FIRST: Outcome[] = ['could-not-run', 'failed', 'incomplete'];

/** The gate is as bad as its worst check. Each check's findings are put worst first. */
export function applyGate(finished: FinishedCheck[]): GateReport {
  const checks = finished.map((check) => {
    const { report } = check;
    const findings = report.findings.toSorted((a, b) => compareSeverity(b.severity, a.severity));
    return { ...check, report: { ...report, findings }, status: statusOf(report) };
  });
  const worst = WORST_FIRST.find((status) => checks.some((check) => check.status === status));
  return { outcome: worst ?? 'passed', checks };
}

function statusOf({ outcome, coverage }: CheckReport): Status {
  if (coverage.gaps.some(({ reason }) => reason === 'could_not_run')) return 'could-not-run';
  if (outcome === 'failed') return 'failed';
  if (!coverage.complete) return 'incomplete';
  return outcome === 'passed' ? 'passed' : 'nothing-to-check';
}
