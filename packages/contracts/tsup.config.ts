import { defineConfig } from 'tsup';
import { writeJsonSchemas } from '../../tools/presets/json-schemas.js';
import { library } from '../../tools/presets/tsup.js';
import * as contracts from './src/index.js';

export default defineConfig(
  library({
    entry: ['src/index.ts'],
    onSuccess: () =>
      writeJsonSchemas({
        'check-report': contracts.checkReportSchema,
        coverage: contracts.coverageSchema,
        finding: contracts.findingSchema,
        location: contracts.locationSchema,
        severity: contracts.severitySchema,
        'step-status': contracts.stepStatusSchema,
      }),
  }),
);
