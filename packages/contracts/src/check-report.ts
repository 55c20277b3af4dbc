import * as z from 'zod';
import { coverageSchema } from './coverage.js';
import { findingSchema } from './finding.js';

export const checkReportSchema = z
  .object({
    version: z.literal(1),
    check: z.string(),
    outcome: z.enum(['passed', 'failed', 'not-run']),
    summary: z.string(),
    findings: z.array(findingSchema),
    coverage: coverageSchema,
  })
  .describe('The result of any one check, in the form that all of them share');
export type CheckReport = z.infer<typeof checkReportSchema>;
