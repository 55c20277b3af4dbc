import { build, defineConfig } from 'tsup';
import { conformHook } from '../../tools/presets/conform-hook.js';
import { writeJsonSchemas } from '../../tools/presets/json-schemas.js';
import {
  copyGrammars,
  copyReader,
  lightZod,
  program,
  workerEntries,
} from '../../tools/presets/tsup.js';
import { configSchema } from './src/commands/check/config/schema.js';

export default defineConfig(
  program({
    entry: { assay: 'src/assay.ts', main: 'src/main.ts', ...workerEntries('../../packages') },
    async onSuccess() {
      await build({
        ...program({ entry: ['src/quick-guard.ts'], format: 'cjs', splitting: false }),
        ...{ banner: {}, esbuildPlugins: [lightZod], clean: false, config: false, silent: true },
      });
      await build({
        ...program({ entry: ['src/assay.ts'], format: 'cjs', splitting: false, shims: true }),
        ...{ banner: {}, esbuildPlugins: [], external: ['./main.js'] },
        ...{ clean: false, config: false, silent: true },
      });
      await build(conformHook);
      await writeJsonSchemas({ config: configSchema });
      await copyReader();
      await copyGrammars([
        'c-sharp',
        'go',
        'java',
        'javascript',
        'perl',
        'php',
        'powershell',
        'python',
        'ruby',
        'rust',
        'tsx',
        'typescript',
      ]);
    },
  }),
);
