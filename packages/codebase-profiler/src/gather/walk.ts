import { readdirSync, type Dirent } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { CoverageGap } from '@assay/contracts';
import { describeCause, errorCode } from '@assay/support/files';
import { compareText } from '@assay/support/text';
import ignore, { type Ignore } from 'ignore';
import { areaOf, type Area } from '../catalog/areas.js';
import { languageOf } from '../catalog/languages.js';
import { wordSet } from '../collections.js';
import { MAX_FOLDER_DEPTH } from '../limits.js';
import { joinPath, upwardsFrom } from '../paths.js';
import { sieveOf } from './ignore-sieve.js';
import { isManifest } from './manifests/names.js';
import { readText, unreadable } from './read-text.js';
import { repositoryRootOf } from './repository-root.js';

export interface Listing {
  /** In a fixed order. */
  paths: string[];
  /** Files of the folders between the profiled one and its repository's root, as `../name`. */
  above: string[];
  /** What `.gitattributes` says a file is. */
  marked: Map<string, Area>;
  warnings: CoverageGap[];
}

/** Patterns that apply below one folder, matched against paths relative to it. */
interface Rules {
  local: (path: string) => string;
  /** Compiled when first needed. */
  patterns: () => Ignore;
  mayMatch?: (path: string) => boolean;
  effect: 'ignored' | Area;
}

const NEVER_ENTERED =
  wordSet(`.git .hg .svn node_modules __pycache__ .venv .tox .nox .yarn .pnpm-store .next .nuxt .output
  .svelte-kit .angular .turbo .nx .cache .gradle .mypy_cache .pytest_cache .ruff_cache .terraform .sparc-session .assay`);
const FOLDERS_PER_TURN = 200;
const ATTRIBUTES = { generated: 'generated', vendored: 'vendored', documentation: 'side' } as const;

interface WalkOptions {
  signal?: AbortSignal;
  /** Lists just what is in, or is, one of these. */
  only?: string[];
  /** Called now and then with what has been listed so far. */
  onPause?: (listing: Listing) => void;
}

/** Lists what git would, without following a link. */
export async function walk(root: string, { signal, only, onPause }: WalkOptions): Promise<Listing> {
  const wanted = only && new Set(only);
  const onTheWay = new Set(only?.flatMap(upwardsFrom));
  const isWanted = (path: string): boolean =>
    !wanted || onTheWay.has(path) || upwardsFrom(path).some((folder) => wanted.has(folder));
  const listing: Listing = { paths: [], above: [], marked: new Map(), warnings: [] };
  const warn = (path: string, reason: string, cause: string): void => {
    listing.warnings.push({ reason, path, message: `Skipped ${path}: ${cause}.` });
  };

  let listed = 0;
  async function list(folder: string): Promise<Dirent[]> {
    // Listing in place costs half as much. A pause now and then lets an interruption through.
    if (++listed % FOLDERS_PER_TURN === 0) {
      onPause?.(listing);
      await setImmediate();
    }
    signal?.throwIfAborted();
    try {
      const entries = readdirSync(root + sep + folder, { withFileTypes: true });
      return entries.sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      warn(folder, 'unreadable', describeCause(error));
      return [];
    }
  }

  function rulesIn(folder: string, entries: Dirent[], local: Rules['local']): Rules[] {
    return entries.flatMap((entry) => {
      if (!/^\.git(ignore|attributes)$/.test(entry.name) || !entry.isFile()) return [];
      const path = joinPath(folder, entry.name);
      try {
        return parseRules(entry.name, readText(join(root, path)).text).map((rules) => ({
          ...rules,
          local,
        }));
      } catch (error) {
        listing.warnings.push(unreadable(path, error));
        return [];
      }
    });
  }

  async function visit(folder: string, inherited: Rules[], depth: number): Promise<void> {
    if (depth > MAX_FOLDER_DEPTH) return warn(folder, 'depth_limit', 'it is nested too deeply');
    const entries = await list(folder);
    if (depth > 0 && entries.some(marksForeignTree)) return;
    const prefix = depth === 0 ? '' : `${folder}/`;
    const rules = [...rulesIn(folder, entries, (path) => path.slice(prefix.length)), ...inherited];
    const hasMarks = rules.some(({ effect }) => effect !== 'ignored');
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (
        NEVER_ENTERED.has(entry.name) ||
        !isWanted(path) ||
        applies(rules, 'ignored', entry.isDirectory() ? `${path}/` : path)
      )
        continue;
      if (entry.isDirectory()) {
        await visit(path, rules, depth + 1);
      } else if (entry.isFile()) {
        listing.paths.push(path);
        const mark =
          hasMarks &&
          languageOf(path) &&
          Object.values(ATTRIBUTES).find((area) => applies(rules, area, path));
        if (mark) listing.marked.set(path, mark);
      } else if (entry.isSymbolicLink()) {
        const cause = await linkProblem(root, path);
        if (cause) warn(path, 'link', cause);
      } else if (languageOf(path)) {
        warn(path, 'unreadable', 'it is not a regular file');
      }
    }
  }

  let inherited: Rules[] = [];
  const top = repositoryRootOf(root) ?? root;
  for (let folder = root, up = '..'; folder !== top; up += '/..') {
    folder = dirname(folder);
    const entries = await list(up);
    const prefix = relative(folder, root).replaceAll(sep, '/');
    inherited.push(...rulesIn(up, entries, (path) => `${prefix}/${path}`));
    listing.above.push(
      ...entries.filter((entry) => entry.isFile()).map(({ name }) => `${up}/${name}`),
    );
  }
  // Whoever names an ignored or vendored folder wants it profiled, as a project of its own.
  if (
    inherited.some(
      ({ patterns, local }) => patterns().ignores(local('')) || patterns().ignores(local('-')),
    )
  ) {
    inherited = [];
    listing.above = [];
  }
  await visit('.', inherited, 0);
  return listing;
}

/** A submodule, a second work tree or a Python environment. */
function marksForeignTree(entry: Dirent): boolean {
  return entry.isFile() && (entry.name === '.git' || entry.name === 'pyvenv.cfg');
}

/** Rules come nearest first, and the nearest that speaks decides. */
function applies(rules: Rules[], effect: Rules['effect'], path: string): boolean {
  for (const rule of rules) {
    if (rule.effect !== effect) continue;
    const local = rule.local(path);
    if (rule.mayMatch?.(local) === false) continue;
    const { ignored, unignored } = rule.patterns().test(local);
    if (ignored || unignored) return ignored;
  }
  return false;
}

function parseRules(name: string, text: string): Omit<Rules, 'local'>[] {
  const compile = (lines: string[]): Rules['patterns'] => {
    let patterns: Ignore | undefined;
    return () => (patterns ??= ignore({ ignorecase: false, allowRelativePaths: true }).add(lines));
  };
  const lines = text.split('\n');
  if (name === '.gitignore')
    return [{ effect: 'ignored', patterns: compile(lines), mayMatch: sieveOf(lines) }];
  return Object.entries(ATTRIBUTES).flatMap(([attribute, effect]) => {
    const setting = new RegExp(`\\s([-!]?)linguist-${attribute}(=false)?`);
    const patterns = lines.flatMap((line) => {
      const match = setting.exec(line);
      const [pattern = ''] = line.trim().split(/\s/);
      return match && !pattern.startsWith('#') ? [(match[1] || match[2] ? '!' : '') + pattern] : [];
    });
    return patterns.length > 0 ? [{ effect, patterns: compile(patterns) }] : [];
  });
}

/** Links are never followed. That is worth a word only for a loop, or where code may be missed. */
async function linkProblem(root: string, path: string): Promise<string | undefined> {
  const link = join(root, path);
  let mayHoldCode = languageOf(path) !== undefined || isManifest(path);
  try {
    if ((await stat(link)).isDirectory()) {
      const target = await realpath(link);
      if (link.startsWith(join(target, sep))) return 'its links form a loop';
      mayHoldCode = !target.startsWith(root + sep);
    }
  } catch (error) {
    if (errorCode(error) === 'ELOOP') return describeCause(error);
  }
  return mayHoldCode && areaOf(path) === 'product' ? 'links are not followed' : undefined;
}
