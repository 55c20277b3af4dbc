import { mkdir, writeFile } from 'node:fs/promises';
import { defineConfig } from 'tsup';
import { library } from '../../tools/presets/tsup.js';
import { jsonSchemas } from './src/json-schemas.js';

export default defineConfig(
  library({
    entry: ['src/index.ts', 'src/playwright.ts'],
    async onSuccess() {
      await mkdir('dist/schemas', { recursive: true });
      for (const [name, schema] of Object.entries(jsonSchemas())) {
        await writeFile(`dist/schemas/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
      }
    },
  }),
);
