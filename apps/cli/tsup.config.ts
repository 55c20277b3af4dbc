import { defineConfig } from 'tsup';
import { copyGrammars, program, workerEntries } from '../../tools/presets/tsup.js';

export default defineConfig(
  program({
    entry: { assay: 'src/assay.ts', ...workerEntries('../../packages') },
    onSuccess: () =>
      copyGrammars([
        'bash',
        'c-sharp',
        'go',
        'java',
        'javascript',
        'php',
        'powershell',
        'python',
        'ruby',
        'rust',
        'tsx',
        'typescript',
      ]),
  }),
);
