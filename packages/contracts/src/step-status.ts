import * as z from 'zod';

export const stepStatusSchema = z
  .enum(['DONE', 'DONE_WITH_CONCERNS', 'NEEDS_CONTEXT', 'BLOCKED'])
  .describe('How a pipeline step ended');
export type StepStatus = z.infer<typeof stepStatusSchema>;
