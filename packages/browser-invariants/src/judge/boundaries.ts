import type { PendingPolicy } from '../matrix/schema.js';
import { resultOf, type AnalyzerInvariantResult } from '../results.js';

export const QA_LIVENESS_DEADLINE_MS = 5000;

export const BOUNDARY_IDS = [
  'BQA-I3-BOUNDARY-MISSING',
  'BQA-I3-PENDING-TIMEOUT',
  'BQA-I3-REJECTED',
] as const;

export interface BoundarySnapshot {
  readonly boundaryId: string;
  readonly readIndex: number;
  readonly graphNodeId: string;
  readonly status: 'pending' | 'fulfilled' | 'rejected' | 'missing';
  readonly runVersion: number | null;
  /** Milliseconds since the epoch. */
  readonly pendingSince: number | null;
  readonly hasSettledContent: boolean;
  readonly missingReason?: 'graph-read-missing' | 'snapshot-invalid';
}

interface BoundaryFault {
  id: (typeof BOUNDARY_IDS)[number];
  message: string;
}

type Pending = Pick<BoundarySnapshot, 'boundaryId' | 'pendingSince'>;

function allowanceFor(
  { boundaryId }: Pending,
  policy: PendingPolicy,
): { maxAgeMs: number; reason: string } | undefined {
  return policy.allow && policy.boundaryIds.includes(boundaryId) ? policy : undefined;
}

/** The limit that a pending boundary has passed, if any, and its age. */
export function overdue(
  boundary: Pending,
  now: number,
  policy: PendingPolicy,
): { age: number; limit: string } | undefined {
  const { pendingSince } = boundary;
  const age = pendingSince === null ? QA_LIVENESS_DEADLINE_MS : now - pendingSince;
  const allowance = allowanceFor(boundary, policy);
  if (allowance) {
    const limit = `allowance of ${allowance.maxAgeMs}ms (${allowance.reason})`;
    return age > allowance.maxAgeMs ? { age, limit } : undefined;
  }
  const limit = `deadline of ${QA_LIVENESS_DEADLINE_MS}ms`;
  return age >= QA_LIVENESS_DEADLINE_MS ? { age, limit } : undefined;
}

/** Whether any boundary is pending within its limit, so that its fate is still open. */
export function awaitsBoundary(
  boundaries: readonly (Pending & Pick<BoundarySnapshot, 'status'>)[],
  now: number,
  policy: PendingPolicy,
): boolean {
  return boundaries.some((each) => each.status === 'pending' && !overdue(each, now, policy));
}

function faultOf(
  snapshot: BoundarySnapshot,
  now: number,
  policy: PendingPolicy,
  expectedRejectedIds: readonly string[],
): BoundaryFault | undefined {
  const { status, boundaryId, runVersion, missingReason = 'missing' } = snapshot;
  if (status === 'missing') return { id: 'BQA-I3-BOUNDARY-MISSING', message: missingReason };
  if (status === 'rejected' && !expectedRejectedIds.includes(boundaryId)) {
    return { id: 'BQA-I3-REJECTED', message: `rejected run version ${runVersion ?? 'unknown'}` };
  }
  const late = status === 'pending' && overdue(snapshot, now, policy);
  if (!late) return undefined;
  return { id: 'BQA-I3-PENDING-TIMEOUT', message: `pending ${late.age}ms, past the ${late.limit}` };
}

/** `results` holds failures only. `settled` is false while an unlisted boundary may still resolve. */
export function evaluateBoundaries(
  snapshots: readonly BoundarySnapshot[],
  now: number,
  pendingPolicy: PendingPolicy,
  expectedRejectedIds: readonly string[],
): { settled: boolean; results: AnalyzerInvariantResult[] } {
  const failures = new Map<BoundaryFault['id'], string[]>();
  for (const snapshot of snapshots) {
    const fault = faultOf(snapshot, now, pendingPolicy, expectedRejectedIds);
    if (!fault) continue;
    const details = failures.get(fault.id) ?? [];
    details.push(`${snapshot.boundaryId}[${snapshot.readIndex}]: ${fault.message}`);
    failures.set(fault.id, details);
  }
  const unlisted = snapshots.filter((snapshot) => !allowanceFor(snapshot, pendingPolicy));
  return {
    settled: !awaitsBoundary(unlisted, now, pendingPolicy),
    results: [...failures].map(([id, details]) => resultOf(id, details)),
  };
}

export function absentRejections(
  boundaries: readonly Pick<BoundarySnapshot, 'boundaryId' | 'status'>[],
  expectedRejectedIds: readonly string[],
): string[] {
  return expectedRejectedIds
    .filter((id) => !boundaries.some((b) => b.boundaryId === id && b.status === 'rejected'))
    .map((id) => `${id}: expected to be rejected, but was not`);
}
