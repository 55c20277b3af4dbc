import { readFile } from 'node:fs/promises';
import type { Options } from 'tsup';
import { thirdPartyNotices, type EsbuildPlugin } from './notices.js';
import { lightZod, program } from './tsup.js';

/** Leaves out what an edit seldom needs, since the hook reads all of its file each time. */
const onlyWhatIsUsual: EsbuildPlugin = {
  name: 'only-what-is-usual',
  setup(build) {
    build.onResolve({ filter: /\/config\/read\.js$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { path: './quick-config.cjs', external: true } : undefined,
    );
    build.onResolve({ filter: /^\.\/(analyse|build|parser-pool)\.js$/ }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path, namespace: 'left-out' } : undefined,
    );
    // jsonc-parser's formatter fills a large table as it loads.
    build.onResolve({ filter: /^\.\/impl\/(format|edit)(\.js)?$/ }, ({ path }) => ({
      path,
      namespace: 'empty',
    }));
    build.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'module.exports = {};' }));
    build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({
      contents: "throw new Error('This is left to the whole program.');",
    }));
  },
};

/** `require.resolve` would load Node's resolver for ES modules, to read the package's exports. */
const INSTALLED_OXC = `(({ existsSync, realpathSync }) => realpathSync.native(
  createRequire(__filename).resolve.paths('oxc-parser')
    .map((folder) => folder + '/oxc-parser/src-js/index.js').find(existsSync)
))(process.getBuiltinModule('node:fs'))`;

/** Loading oxc's ES modules takes longer than parsing. Its native part stays where it is installed. */
const inlinedOxc: EsbuildPlugin = {
  name: 'inlined-oxc',
  setup(build) {
    build.onLoad({ filter: /oxc-parser[/\\]src-js[/\\].+\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(
        'createRequire(import.meta.url)',
        `createRequire(${INSTALLED_OXC})`,
      ),
    }));
  },
};

const base = program({ format: 'cjs', splitting: false });

/** The files of the CLI that answer `assay conform --hook`. */
export const conformHook: Options = {
  ...base,
  entry: {
    'quick-start': 'src/quick-start.ts',
    'quick-conform': 'src/quick-conform.ts',
    'quick-config': 'src/commands/check/config/read.ts',
  },
  banner: {},
  esbuildPlugins: [lightZod, onlyWhatIsUsual, inlinedOxc, thirdPartyNotices],
  noExternal: ['oxc-parser'],
  esbuildOptions(options, context) {
    base.esbuildOptions?.(options, context);
    // It is started as a script, which cannot `import()`.
    options.supported = { 'dynamic-import': false };
  },
  shims: true,
  minifyWhitespace: true,
  clean: false,
  config: false,
  silent: true,
};
