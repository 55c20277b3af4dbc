import { firstOf, remember } from '../../collections.js';
import type { Package } from '../../model/package.js';
import { folderOf, isInside, joinPath, relativePath, upwardsFrom } from '../../paths.js';
import { at, entriesAt, listAt, parseJson, textAt, textsAt, textsIn } from '../formats.js';
import type { ProjectFiles } from '../project-files.js';

/** A specifier pattern with at most one `*`, and the paths that it may stand for. */
export interface Mapping {
  pattern: string;
  targets: string[];
}

export interface ModuleSettings {
  /** The most specific first. */
  mappings: Mapping[];
  /** The folders in which a bare name is looked for: `baseUrl`, and a bundler's `modules`. */
  roots: string[];
  /** The source that a path in the compiler's output is built from. */
  sourceOf: (path: string) => string;
  /** Whether the compiler keeps an import that is used only as a type. */
  keepsImports: boolean;
}

interface Config {
  folder: string;
  options: unknown;
}

const BUNDLER_CONFIGS = [
  'vite.config.*',
  'vitest.config.*',
  'webpack.config.*',
  'svelte.config.*',
  'astro.config.*',
  'rollup.config.*',
  'rspack.config.*',
  'vue.config.*',
  'craco.config.*',
  'babel.config.*',
  '.babelrc',
  'webpack.*.js',
  'jest.config.*',
];
/** `'@': path.resolve(__dirname, 'src')` and `find: '@', replacement: '/src'`. */
const BUNDLER_ALIAS =
  /(?:find:\s*)?["']?([@~#$\w][\w/-]{0,60})["']?\s*(?:,\s*replacement)?:\s*(?:[\w.]{1,30}\((?:new )?){0,3}(?:[\w.()]{1,30},\s*)?["'`]([\w./-]{1,200})["'`]/g;

/** `modules: [path.resolve(__dirname, 'src')]`, and the like for Babel and Jest. */
const BUNDLER_ROOTS =
  /\b(?:modules|root|moduleDirectories|modulePaths)["']?\s*:\s*\[([^\]]{1,500})/g;

/** Finds what `@/x` means in a given folder. */
export class AliasFinder {
  readonly #files: ProjectFiles;
  readonly #packages: Map<string | undefined, Package>;
  readonly #configs = new Map<string, string[]>();
  readonly #settings = new Map<string, ModuleSettings>();

  constructor(files: ProjectFiles, packagesByName: Map<string | undefined, Package>) {
    this.#files = files;
    this.#packages = packagesByName;
  }

  settingsFor(folder: string): ModuleSettings {
    return remember(this.#settings, folder, () => {
      // Most folders hold only code.
      if (folder !== '.' && !this.#files.namesIn(folder).some((name) => /\.json$/i.test(name)))
        return this.settingsFor(folderOf(folder));
      const config = this.#files.nearest(
        folder,
        'tsconfig.json',
        'jsconfig.json',
        'tsconfig.base.json',
      );
      const home = folderOf(this.#files.nearest(folder, 'package.json', 'deno.json') ?? '.');
      return remember(this.#settings, `${config}\0${home}`, () => this.#read(config, home));
    });
  }

  #read(configPath: string | undefined, home: string): ModuleSettings {
    const own = this.#chain(configPath);
    // A solution-style tsconfig leaves its options to the projects that it references.
    const referenced = listAt(this.#files.parse(configPath, parseJson), 'references')
      .map((reference) => joinPath(folderOf(configPath ?? ''), textAt(reference, 'path') ?? ''))
      .filter((path) => folderOf(path) === folderOf(configPath ?? ''));
    const configs = [...own, ...referenced.flatMap((path) => this.#chain(path))];
    const folderAt = (option: string): string | undefined =>
      firstOf(configs, ({ folder, options }) => {
        const path = textAt(options, option);
        return path === undefined ? undefined : joinPath(folder, path);
      });
    const baseUrl = folderAt('baseUrl');
    const outDir = folderAt('outDir') ?? joinPath(home, 'dist');
    const rootDir = folderAt('rootDir') ?? joinPath(home, 'src');
    const withPaths = configs.find(({ options }) => at(options, 'paths'));
    const configured = entriesAt(withPaths?.options, 'paths').map(([pattern, targets]) => ({
      pattern,
      targets: textsAt(targets).map((target) =>
        target.startsWith('${configDir}')
          ? target.replace('${configDir}', folderOf(configPath ?? ''))
          : joinPath(baseUrl ?? withPaths?.folder ?? '.', target),
      ),
    }));
    const subpaths = ['package.json', 'deno.json']
      .flatMap((name) => entriesAt(this.#files.parse(joinPath(home, name), parseJson), 'imports'))
      .map(([pattern, value]) => {
        const rest = pattern.endsWith('/') ? '*' : '';
        return {
          pattern: pattern + rest,
          targets: textsIn(value).flatMap((target) =>
            target.startsWith('.') ? joinPath(home, target + rest) : [],
          ),
        };
      });
    const specificity = ({ pattern }: Mapping): number =>
      pattern.includes('*') ? pattern.indexOf('*') : Number.MAX_SAFE_INTEGER;
    return {
      mappings: [...configured, ...subpaths, ...this.#bundlerAliases(home)]
        .filter(({ targets }) => targets.length > 0)
        .sort((a, b) => specificity(b) - specificity(a)),
      roots: [...(baseUrl === undefined ? [] : [baseUrl]), ...this.#bundlerRoots(home)],
      sourceOf: (path) =>
        isInside(path, outDir) ? joinPath(rootDir, relativePath(outDir, path)) : path,
      keepsImports: ['verbatimModuleSyntax', 'preserveValueImports'].some(
        (name) => firstOf(configs, ({ options }) => at(options, name)) === true,
      ),
    };
  }

  /**
   * A tsconfig, then what it extends. One in a package that is not in the repository is passed over.
   *
   * get-tsconfig throws when a base is not installed or not yet generated, which loses the file's
   * own options too. It did so on 13 of the 32 configurations in fresh checkouts of the profile corpus.
   */
  #chain(path: string | undefined, seen = new Set<string>()): Config[] {
    if (path === undefined || seen.has(path)) return [];
    seen.add(path);
    const json = this.#files.parse(path, parseJson);
    const folder = folderOf(path);
    const bases = textsAt(json, 'extends')
      .toReversed()
      .flatMap((base) => {
        const [name, rest] = splitPackageName(base);
        const target = base.startsWith('.')
          ? joinPath(folder, base)
          : joinPath(this.#packages.get(name)?.folder ?? 'node_modules', rest);
        return this.#chain(
          [target, `${target}.json`, `${target}/tsconfig.json`].find((candidate) =>
            this.#files.has(candidate),
          ),
          seen,
        );
      });
    return [{ folder, options: at(json, 'compilerOptions') }, ...bases];
  }

  #bundlerConfigs(home: string): string[] {
    return upwardsFrom(home).flatMap((folder) =>
      remember(this.#configs, folder, () =>
        BUNDLER_CONFIGS.flatMap((pattern) => this.#files.matching(folder, pattern)),
      ),
    );
  }

  #bundlerRoots(home: string): string[] {
    return this.#bundlerConfigs(home).flatMap((path) =>
      [...(this.#files.read(path) ?? '').matchAll(BUNDLER_ROOTS)]
        .flatMap(([, list = '']) => list.match(/(?<=["'`])[\w./<>-]+(?=["'`])/g) ?? [])
        .filter((name) => !name.includes('node_modules'))
        .map((name) => joinPath(folderOf(path), name.replace('<rootDir>', '.'))),
    );
  }

  /** Configuration that is code is searched as text. A wrong guess is harmless: it matches no file. */
  #bundlerAliases(home: string): Mapping[] {
    const has = (pattern: string): boolean => this.#files.matching(home, pattern).length > 0;
    const aliases: [string, string][] = [];
    for (const path of this.#bundlerConfigs(home)) {
      const block =
        /\balias["']?\s*:\s*(\{[^}]*|\[[^\]]*)/.exec(this.#files.read(path) ?? '')?.[1] ?? '';
      for (const [, name = '', target = ''] of block.matchAll(BUNDLER_ALIAS))
        aliases.push([name, joinPath(folderOf(path), target)]);
    }
    const under = (names: string[], folders: string[]): void => {
      for (const name of names)
        for (const folder of folders) aliases.push([name, joinPath(home, folder)]);
    };
    if (has('svelte.config.*') || has('src/app.html')) under(['$lib', '#lib'], ['src/lib']);
    if (has('nuxt.config.*')) under(['~', '@', '~~', '@@'], ['app', '.', 'src']);
    if (has('vue.config.*') || has('src/App.vue')) under(['@'], ['src']);
    if (has('artisan')) under(['@'], ['resources/js']);
    return aliases.flatMap(([name, target]) => [
      { pattern: name.replace(/\/$/, ''), targets: [target] },
      { pattern: joinPath(name, '*'), targets: [joinPath(target, '*')] },
    ]);
  }
}

/** `@scope/name/sub/path` is `['@scope/name', 'sub/path']`. */
export function splitPackageName(specifier: string): [name: string, rest: string] {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return [parts.slice(0, length).join('/'), parts.slice(length).join('/')];
}
