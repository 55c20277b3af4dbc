import type { ConsoleLedgerEntry } from '../evidence.js';
import { normalizeInvariantId } from '../ids.js';
import { resultOf, type AnalyzerInvariantResult } from '../results.js';
import { BOUNDARY_IDS } from './boundaries.js';
import {
  candidateInvariantReport,
  type AnalyzerKnownAuditResult,
  type CandidateRecord,
} from './candidates.js';
import { compareExecutedBytes, type AnalyzerBudgets } from './executed-bytes.js';
import { isFavicon, restatesRequest } from './network-findings.js';
import type { AnalyzerRequestRecord } from './requests.js';

export interface ActionEvidence {
  readonly actionId: string;
  readonly consoleEntries: readonly ConsoleLedgerEntry[];
  readonly requests: readonly AnalyzerRequestRecord[];
  readonly executedBytes: number;
  /** I3 failures, and a `not-run` result for each check that an error prevented. */
  readonly boundaryResults: readonly AnalyzerInvariantResult[];
  readonly candidates: readonly Pick<CandidateRecord, 'knownAuditId' | 'violations'>[];
  readonly budgets: AnalyzerBudgets;
  readonly networkDetails?: readonly string[];
}

/** The eight results of one window, I1 to I5. */
export function evaluateActionInvariants(evidence: ActionEvidence): {
  invariants: AnalyzerInvariantResult[];
  knownAudit: AnalyzerKnownAuditResult[];
} {
  const { boundaryResults, networkDetails = [] } = evidence;
  const { results, knownAudit } = candidateInvariantReport(evidence.candidates);
  const violations = evidence.requests.filter(
    ({ classification, url }) =>
      (classification === 'violation' || classification === 'leaked') && !isFavicon(url),
  );
  const errors = evidence.consoleEntries.filter(
    (entry) => !violations.some(({ url }) => restatesRequest(entry, url)),
  );

  const withCollected = (result: AnalyzerInvariantResult): AnalyzerInvariantResult => {
    const id = normalizeInvariantId(result.id);
    const parts = [result, ...boundaryResults.filter((r) => normalizeInvariantId(r.id) === id)];
    const worst = (['fail', 'not-run'] as const).find((s) => parts.some((p) => p.status === s));
    return { id: result.id, status: worst ?? 'pass', details: parts.flatMap((p) => p.details) };
  };

  const invariants = [
    resultOf(
      'BQA-I1-CONSOLE',
      errors.map(({ source, text }) => `${source}: ${text}`),
    ),
    resultOf('BQA-I2-NETWORK', [
      ...networkDetails,
      ...violations.map(
        ({ classification, method, url, status }) =>
          `${classification}: ${method} ${url} (${status ?? 'no response'})`,
      ),
    ]),
    ...BOUNDARY_IDS.map((id) => resultOf(id, [])),
    ...results,
    compareExecutedBytes(evidence.actionId, evidence.executedBytes, evidence.budgets),
  ];
  return { invariants: invariants.map(withCollected), knownAudit };
}
