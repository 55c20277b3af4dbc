import {
  compareSeverity,
  type CheckReport,
  type Finding,
  type Location,
  type Severity,
} from '@assay/contracts';
import { part, type Badge, type FindingCard, type Section } from './model.js';

const SEVERITIES: Record<Severity, Badge> = {
  CRITICAL: { label: 'Critical', tone: 'critical' },
  HIGH: { label: 'High', tone: 'bad' },
  MEDIUM: { label: 'Medium', tone: 'warn' },
  LOW: { label: 'Low', tone: 'neutral' },
};

const OUTCOMES: Record<CheckReport['outcome'], Badge> = {
  passed: { label: 'Passed', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
  'not-run': { label: 'Not run', tone: 'warn' },
};

export function severityBadge(severity: Severity): Badge {
  return SEVERITIES[severity];
}

/** Any check's result. A tool's own section, given as `detail`, stands in for the plain findings. */
export function checkSection(report: CheckReport, detail?: Section): Section {
  const { check, outcome, summary, findings, coverage } = report;
  const worstFirst = findings.toSorted((a, b) => compareSeverity(b.severity, a.severity));
  const gaps = coverage.gaps.map(({ path, message }) => ({
    text: path === undefined ? message : `${path}: ${message}`,
  }));
  return {
    kind: 'section',
    title: check,
    verdict: OUTCOMES[outcome],
    summary,
    about: detail?.about,
    blocks: detail?.blocks ?? [
      { kind: 'findings', items: worstFirst.map(card) },
      part('Not checked', { kind: 'notes', items: gaps }),
    ],
  };
}

function card({ ruleId, severity, message, location, flow = [] }: Finding): FindingCard {
  return {
    severity: severityBadge(severity),
    title: message,
    rule: ruleId,
    place: location && placeOf(location),
    flow: flow.map(({ location: at, ...step }) => ({ ...step, place: placeOf(at) })),
  };
}

function placeOf({ file, startLine }: Location): string {
  return `${file}:${startLine}`;
}
