import { resolve } from 'node:path';
import { AssayError, checkReportSchema } from '@assay/contracts';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { toolResult, type ToolContext } from './tool.js';

export function addAnalyzeJson(server: McpServer, { io, isLocal }: ToolContext): void {
  const local = (description: string): string => (isLocal ? description : 'Refused by this server');
  server.registerTool(
    'analyze_json',
    {
      title: 'Analyze JSON',
      description:
        'Gives the shape of JSON or JSON Lines of any size, path by path, with its mixed types, nulls, missing keys and other faults. ' +
        'Call it in place of reading a large file. Give either file or text.',
      inputSchema: {
        file: z.string().min(1).optional().describe(local('The path of a file, gzipped or not')),
        text: z.string().optional().describe('The JSON itself'),
        schema: z
          .string()
          .min(1)
          .optional()
          .describe(local('The path of a JSON Schema to satisfy')),
        fail_on_issues: z.boolean().default(false).describe('Any issue makes the outcome failed'),
        limit: z.int().min(1).default(200).describe('The most findings and paths to list'),
      },
      outputSchema: checkReportSchema.extend({
        paths: z.array(z.looseObject({ path: z.string(), count: z.number() })),
        omitted: z.object({ findings: z.int(), paths: z.int() }).describe('Past the limit'),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ file, text, schema, fail_on_issues: failOnIssues, limit }, { signal }) =>
      toolResult(async () => {
        if (!isLocal && (file ?? schema) !== undefined) {
          throw new AssayError('input', 'Local files are refused over HTTP.', {
            hint: 'Give the JSON as text, without a schema.',
          });
        }
        if ((file === undefined) === (text === undefined)) {
          throw new AssayError('usage', 'Give either file or text.');
        }
        const { analyzeJson, toCheckReport } = await import('@assay/json-analyzer');
        const analysis = await analyzeJson(file ? resolve(io.cwd, file) : Buffer.from(text ?? ''), {
          ...{ name: file, deep: true, listKeys: false, signal },
          schema: schema && resolve(io.cwd, schema),
        });
        const { findings, ...report } = toCheckReport(analysis, { failOnIssues });
        const past = ({ length }: unknown[]): number => Math.max(0, length - limit);
        return {
          ...report,
          findings: findings.slice(0, limit),
          paths: analysis.paths.slice(0, limit),
          omitted: { findings: past(findings), paths: past(analysis.paths) },
        };
      }),
  );
}
