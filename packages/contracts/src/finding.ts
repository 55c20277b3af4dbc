import * as z from 'zod';
import { locationSchema } from './location.js';
import { severitySchema } from './severity.js';

const flowStepSchema = z.object({
  location: locationSchema,
  message: z.string(),
  snippet: z.string().optional(),
});
export type FlowStep = z.infer<typeof flowStepSchema>;

export const findingSchema = z.object({
  ruleId: z.string(),
  severity: severitySchema,
  message: z.string(),
  location: locationSchema.optional(),
  flow: z.array(flowStepSchema).optional().describe('Each step from source to destination'),
  fingerprint: z.string().optional().describe('Stays the same when lines move'),
});
export type Finding = z.infer<typeof findingSchema>;
