import { defineConfig } from 'tsup';
import { copyGrammars, library } from '../../tools/presets/tsup.js';

export default defineConfig(
  library({
    entry: {
      index: 'src/index.ts',
      'parse-sources.worker': 'src/gather/sources/parse-sources.worker.ts',
    },
    onSuccess: () => copyGrammars(['c-sharp', 'go', 'java', 'php', 'python', 'ruby', 'rust']),
  }),
);
