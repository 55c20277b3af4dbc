import * as z from 'zod';

const position = z.int().min(1);

export const locationSchema = z
  .object({
    file: z.string().describe('Relative to what was checked, with forward slashes'),
    startLine: position,
    startColumn: position.optional(),
    endLine: position.optional(),
    endColumn: position.optional().describe('The column after the last character'),
  })
  .describe('A place in a file. Lines and columns count from 1, columns in UTF-16 code units');
export type Location = z.infer<typeof locationSchema>;
