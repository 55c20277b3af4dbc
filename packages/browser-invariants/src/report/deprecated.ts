import type { AnalyzerInvariantId } from '../ids.js';
import type { AnalyzerKnownAuditResult } from '../judge/candidates.js';
import type { AnalyzerRequestRecord } from '../judge/requests.js';
import type { AnalyzerInvariantResult } from '../results.js';
import type * as Legacy from './legacy.js';

/** @deprecated Use `AnalyzerInvariantId`. */
export type BrowserQaInvariantId = AnalyzerInvariantId;
/** @deprecated Use `AnalyzerInvariantResult`. */
export type BrowserQaInvariantResult = AnalyzerInvariantResult;
/** @deprecated Use `AnalyzerKnownAuditResult`. */
export type BrowserQaKnownAuditResult = AnalyzerKnownAuditResult;
/** @deprecated Use `AnalyzerRequestRecord`. */
export type BrowserQaRequestRecord = AnalyzerRequestRecord;
/** @deprecated Use `AnalyzerKnownAuditItem`. */
export type BrowserQaKnownAuditItem = Legacy.AnalyzerKnownAuditItem;
/** @deprecated Use `AnalyzerActionReport`. */
export type BrowserQaActionReport = Legacy.AnalyzerActionReport;
/** @deprecated Use `AnalyzerCandidateActionReport`. */
export type BrowserQaCandidateActionReport = Legacy.AnalyzerCandidateActionReport;
/** @deprecated Use `AnalyzerCandidateInventoryReport`. */
export type BrowserQaCandidateInventoryReport = Legacy.AnalyzerCandidateInventoryReport;
/** @deprecated Use `AnalyzerReportV1`. */
export type BrowserQaReportV1 = Legacy.AnalyzerReportV1;
/** @deprecated Use `AnalyzerFaultReceiptV1`. */
export type BrowserQaFaultReceiptV1 = Legacy.AnalyzerFaultReceiptV1;
