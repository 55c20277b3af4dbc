export type { WindowEvidence } from './evidence.js';
export {
  normalizeInvariantId,
  type AnalyzerCanonicalInvariantId,
  type AnalyzerInvariantId,
} from './ids.js';
export { evaluateActionInvariants } from './judge/action.js';
export {
  evaluateBoundaries,
  QA_LIVENESS_DEADLINE_MS,
  type BoundarySnapshot,
} from './judge/boundaries.js';
export {
  candidateInvariantReport,
  classifyAnchorWithoutHref,
  evaluateCandidate,
  type AnalyzerKnownAuditResult,
  type CandidateRecord,
  type SemanticCandidate,
} from './judge/candidates.js';
export {
  compareExecutedBytes,
  countExecutedUtf8Bytes,
  executedJavaScriptBytes,
  mergeCoverageRanges,
  type AnalyzerBudgets,
  type CoverageRange,
  type V8CoverageEntry,
} from './judge/executed-bytes.js';
export { describeFinding, type BrowserFinding } from './judge/finding.js';
export { reasonToLeave } from './judge/links.js';
export {
  evaluatePreloadIntegrity,
  normalizePreloadUrl,
  type PreloadActionKind,
  type PreloadExpectedDestination,
  type PreloadIntegrityEvaluation,
  type PreloadIntegrityInput,
  type PreloadObservationPhase,
  type PreloadRequestObservation,
} from './judge/preloads.js';
export {
  classifyRequest,
  type AnalyzerRequestRecord,
  type RequestClassificationInput,
  type RequestPolicy,
} from './judge/requests.js';
export { judgeWindow, type WindowRules, type WindowVerdict } from './judge/window.js';
export {
  checkAnalyzerDebugChannelContract,
  DEBUG_CHANNEL_SENTINELS,
  evaluateDebugChannelStrip,
  type AnalyzerRequiredDebugChannel,
  type AnalyzerTextArtifact,
} from './markless/channel.js';
export {
  evaluateLocatorResolution,
  locatorPlansFromView,
  type LocatorKind,
  type LocatorPlan,
  type LocatorResolutionEvaluation,
  type WalkableDomAdapter,
} from './markless/locators.js';
export {
  parsePayloadEventClaims,
  reconcilePayloadWiring,
  type ChannelEventRegistration,
  type PayloadEventClaim,
  type PayloadWiringEvaluation,
} from './markless/payload-wiring.js';
export { draftMatrix } from './matrix/draft.js';
export type {
  MatrixAction,
  MatrixApiContract,
  MatrixRoute,
  PendingPolicy,
  RouteActionMatrix,
} from './matrix/schema.js';
export { assertMatrixFileSetEquality, validateMatrixDocument } from './matrix/validate.js';
export type * from './report/deprecated.js';
export type * from './report/legacy.js';
export { summarizeWindows } from './report/summary.js';
export {
  appendInvariantResult,
  createBenchmarkVerdictReport,
  createVerdictReport,
  createWitnessVerdict,
  readVerdictReport,
  validateVerdictReport,
  type AnalyzerBenchmarkVerdictReportV2,
  type AnalyzerVerdictReport,
  type AnalyzerVerdictReportV2,
  type CreateBenchmarkVerdictReportInput,
  type CreateVerdictReportInput,
  type WitnessBoxOutcome,
} from './report/verdict.js';
export type { AnalyzerCanonicalInvariantResult, AnalyzerInvariantResult } from './results.js';
export { validateBrowserSettings, type BrowserSettings } from './settings.js';
export { reportable } from './urls.js';
