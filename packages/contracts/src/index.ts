export { checkReportSchema, type CheckReport } from './check-report.js';
export { coverageSchema, type Coverage, type CoverageGap } from './coverage.js';
export { AssayError, type AssayErrorCode } from './error.js';
export { findingSchema, type Finding, type FlowStep } from './finding.js';
export { locationSchema, type Location } from './location.js';
export type * from './ports/index.js';
export { severitySchema, type Severity } from './severity.js';
export { compareSeverity } from './severity-order.js';
export { stepStatusSchema, type StepStatus } from './step-status.js';
