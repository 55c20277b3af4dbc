import { isBuiltin } from 'node:module';
import { languageOf } from '../../catalog/languages.js';
import { firstOf, remember, unique } from '../../collections.js';
import type { Package } from '../../model/package.js';
import type { Link } from '../../model/source.js';
import { extensionOf, folderOf, joinPath, nameOf, resolveFrom } from '../../paths.js';
import { at, entriesAt, parseJson, textsIn } from '../formats.js';
import type { ProjectFiles } from '../project-files.js';
import { AliasFinder, splitPackageName, type ModuleSettings } from './aliases.js';
import type { Resolver } from './link.js';

type Resolution = Pick<Link, 'via' | 'target' | 'alias'>;

const EXTENSIONS = [
  '.ts',
  '.tsx',
  '.js',
  '.jsx',
  '.mjs',
  '.cjs',
  '.mts',
  '.cts',
  '.vue',
  '.svelte',
  '.json',
  '.d.ts',
];
/** React Native picks one of these for the platform that it builds for. */
const PLATFORMS = ['.ios', '.android', '.native', '.web', '.windows', '.macos'];
const FOR_A_PLATFORM = new RegExp(
  `\\.(${PLATFORMS.map((ending) => ending.slice(1)).join('|')})\\.`,
);
const BUILD_FOLDER = /^(\.\/)?(dist|lib|build|out)\/((esm|cjs|es|types|src)\/)?/;
const ASSET = /\.(s?css|sass|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|html|md|mdx|wasm|json)$/;
/** Written by a framework's build, so never in the repository. */
const VIRTUAL = /(^|\/)(\$types|\+types)\b/;

/**
 * Resolves against the listed files alone, so the answer is the same whatever is installed.
 *
 * oxc-resolver needs an installed project. In fresh checkouts of the profile corpus it missed 75
 * of the 6,102 imports that this resolves, half of those of create-t3-turbo among them, found no
 * others, and was no faster. It also sees only the disk, and `conform` resolves the files of an earlier commit.
 */
export function javascriptResolver(files: ProjectFiles, packages: Package[]): Resolver {
  const exists = (path: string): boolean => files.has(path);
  const byName = new Map(
    packages.flatMap((found) =>
      found.ecosystem === 'npm' && found.name ? [[found.name as string | undefined, found]] : [],
    ),
  );
  const aliases = new AliasFinder(files, byName);
  const located = new Map<string, string | undefined>();
  const resolved = new Map<ModuleSettings, Map<string, Resolution | undefined>>();

  const variants = new Map<string, string[]>();
  const hasVariants = new Map<string, boolean>();
  function withExtension(base: string): string | undefined {
    const [names, name] = [files.nameSetOf(folderOf(base)), nameOf(base)];
    const extension = names.size > 0 && EXTENSIONS.find((ending) => names.has(name + ending));
    return extension ? base + extension : undefined;
  }

  const locate = (path: string): string | undefined =>
    remember(located, path, () => {
      // TypeScript sources name each other by the extension that they compile to.
      const stem = path.replace(/\.[cm]?jsx?$/, '');
      if (exists(path)) return path;
      const bases = [stem, joinPath(path, 'index')];
      return (
        firstOf(bases, withExtension) ??
        firstOf(bases, (base) => firstOf(PLATFORMS, (platform) => withExtension(base + platform)))
      );
    });

  /** The file, and its versions for other platforms. */
  const variantsOf = (target: string): string[] =>
    remember(variants, target, () => {
      const folder = folderOf(target);
      if (
        !remember(hasVariants, folder, () =>
          files.namesIn(folder).some((name) => FOR_A_PLATFORM.test(name)),
        )
      )
        return [target];
      const base = target.replace(/(\.(ios|android|native|web|windows|macos))?\.\w+$/, '');
      return unique([
        target,
        ...PLATFORMS.flatMap((platform) => withExtension(base + platform) ?? []),
      ]);
    });

  function throughAlias(
    specifier: string,
    { mappings, roots, sourceOf }: ModuleSettings,
  ): Resolution | undefined {
    let missed: Resolution | undefined;
    for (const { pattern, targets } of mappings) {
      const rest = matchPattern(pattern, specifier);
      if (rest === undefined) continue;
      const [prefix = ''] = pattern.split('*');
      for (const mapped of targets) {
        const path = joinPath(mapped.replace('*', () => rest));
        const target = locate(sourceOf(path)) ?? locate(path);
        if (target)
          return prefix
            ? { via: 'alias', target, alias: { prefix, target: mapped.split('*')[0] || './' } }
            : { via: 'absolute', target };
      }
      if (/^([@~]\/|[#$])/.test(prefix)) missed = { via: 'alias' };
    }
    const target = isBuiltin(specifier)
      ? undefined
      : firstOf(roots, (root) => locate(joinPath(root, specifier)));
    return target ? { via: 'absolute', target } : missed;
  }

  function inWorkspace(specifier: string): Resolution | undefined {
    const [name, subpath] = splitPackageName(specifier);
    const folder = byName.get(name)?.folder;
    if (folder === undefined || isBuiltin(specifier)) return undefined;
    const json = files.parse(joinPath(folder, 'package.json'), parseJson);
    const key = subpath ? `./${subpath}` : '.';
    const exported = entriesAt(json, 'exports').flatMap(([pattern, value]) => {
      const rest = matchPattern(pattern.startsWith('.') ? pattern : '.', key);
      return rest === undefined
        ? []
        : textsIn(value).map((target) => target.replace('*', () => rest));
    });
    const entries = subpath
      ? []
      : ['source', 'module', 'main'].flatMap((name) => textsIn(at(json, name)));
    const candidates = [...exported, ...entries, joinPath('src', subpath), subpath]
      .filter((path) => !/\.d\.[cm]?ts$/.test(path))
      .flatMap((path) => [path.replace(BUILD_FOLDER, 'src/'), path]);
    return {
      via: 'workspace',
      target: firstOf(candidates, (path) => locate(joinPath(folder, path))),
    };
  }

  function resolveBare(specifier: string, settings: ModuleSettings): Resolution | undefined {
    const aliased = throughAlias(specifier, settings);
    const member = inWorkspace(specifier);
    // A path mapping for a workspace package tells where its source is, but is no alias to learn.
    if (member) return { via: 'workspace', target: aliased?.target ?? member.target };
    return aliased ?? (/^[@~]\//.test(specifier) ? { via: 'alias' } : undefined);
  }

  /** A file's imports come in a row. */
  let place: { importer: string; folder: string; settings: ModuleSettings } | undefined;

  return ({ path: importer }, { specifier: written, line, timing }) => {
    // A query asks the bundler for a worker, a URL or the text, none of which loads the module.
    const hasQuery = written.includes('?');
    const specifier = hasQuery ? written.slice(0, written.indexOf('?')) : written;
    if (place?.importer !== importer) {
      const folder = folderOf(importer);
      place = { importer, folder, settings: aliases.settingsFor(folder) };
    }
    const { folder, settings } = place;
    const resolution: Resolution | undefined = isRelative(specifier)
      ? {
          via: 'relative',
          target: locate(
            resolveFrom(folder, namesFolder(specifier) ? `${specifier}/index` : specifier),
          ),
        }
      : remember(
          remember(resolved, settings, () => new Map()),
          specifier,
          () => resolveBare(specifier, settings),
        );
    if (!resolution) return undefined;
    const isCode = resolution.target
      ? languageOf(resolution.target) !== undefined
      : !ASSET.test(extensionOf(specifier)) && !VIRTUAL.test(specifier);
    const loads =
      !hasQuery && (timing === 'load' || (timing === 'erasable' && settings.keepsImports));
    if (!isCode) return [];
    const { via, target, alias } = resolution;
    // A file for one platform reaches its shared part, and none of the other platforms' files.
    const targets = target ? variantsOf(target) : [target];
    return (targets.includes(importer) ? [target] : targets).map((each) => ({
      specifier,
      line,
      loads,
      via,
      target: each,
      alias,
    }));
  };
}

const isRelative = (specifier: string): boolean =>
  specifier[0] === '.' && /^\.\.?(\/|$)/.test(specifier);
const namesFolder = (specifier: string): boolean => /^\.*$/.test(nameOf(specifier));

/** What the `*` stands for; empty for an exact match. */
function matchPattern(pattern: string, specifier: string): string | undefined {
  if (!pattern.includes('*')) return pattern === specifier ? '' : undefined;
  const [prefix = '', suffix = ''] = pattern.split('*');
  const fits =
    specifier.length >= prefix.length + suffix.length &&
    specifier.startsWith(prefix) &&
    specifier.endsWith(suffix);
  return fits ? specifier.slice(prefix.length, specifier.length - suffix.length) : undefined;
}
