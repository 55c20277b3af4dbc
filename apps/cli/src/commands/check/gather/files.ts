import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, statSync, type Dirent } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { errorCode } from '@assay/support/files';
import { compareText, decodeText } from '@assay/support/text';
import ignore from 'ignore';
import picomatch from 'picomatch';
import { askGit } from './git.js';

type IsIgnored = (path: string) => boolean;

/** A file that git tracks counts even if it is ignored, so that `.gitignore` hides nothing. */
export async function listProjectFiles(root: string): Promise<string[]> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-per-directory=.gitignore'];
  const listed = (await askGit(root, args))?.split('\0').slice(0, -1) ?? [];
  // Outside a repository, or in a folder that it ignores whole.
  if (listed.length === 0 || listed[0] === './') return walk(root, '.', () => false);

  const files: string[][] = [];
  for (const path of new Set(listed)) {
    const kind = kindOf(join(root, path));
    if (kind === 'file') files.push([path]);
    if (kind !== 'folder') continue;
    // A submodule, or another repository within this one.
    const inner = await listProjectFiles(join(root, path));
    files.push(inner.map((each) => posix.join(path, each)));
  }
  return files.flat().sort(compareText);
}

/** What cannot be looked at counts as a file, so that a check reports it. */
function kindOf(path: string): 'file' | 'folder' | 'gone' {
  try {
    return lstatSync(path).isDirectory() ? 'folder' : 'file';
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '') ? 'gone' : 'file';
  }
}

/** Follows no link. Without `isIgnored`, `.gitignore` files are not read. */
function walk(root: string, folder: string, isIgnored?: IsIgnored, isInSkill = false): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(resolve(root, folder), { withFileTypes: true });
  } catch {
    return kindOf(resolve(root, folder)) === 'gone' ? [] : [folder];
  }
  isInSkill ||= entries.some(({ name }) => name.toLowerCase() === 'skill.md');
  if (isIgnored && entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
    isIgnored = withIgnoreFile(root, folder, isIgnored);
  }
  return entries
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      const { name } = entry;
      const path = posix.join(folder, name);
      if (!entry.isDirectory()) return isIgnored?.(path) ? [] : path;
      const isForeign =
        ['.git', '.assay'].includes(name) || (name === 'node_modules' && !isInSkill);
      return isForeign || isIgnored?.(`${path}/`) ? [] : walk(root, path, isIgnored, isInSkill);
    });
}

function withIgnoreFile(root: string, folder: string, above: IsIgnored): IsIgnored {
  const { text } = decodeText(readFileSync(join(root, folder, '.gitignore')));
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  return (path) => {
    const { ignored, unignored } = patterns.test(
      path.slice(folder === '.' ? 0 : folder.length + 1),
    );
    return ignored || (!unignored && above(path));
  };
}

/** The files that a path or glob names. Ignored ones count, since data is often generated. */
export function expand(root: string, pattern: string): string[] {
  const glob = posix.normalize(pattern);
  const { base, isGlob } = picomatch.scan(glob);
  if (!isGlob || kindOf(resolve(root, glob)) === 'file') return [glob];
  const matches = picomatch(glob, { dot: true });
  return walk(root, base || '.').filter((path) => matches(path));
}

/** Whether a path is, or lies below, one that the patterns name. */
export function matcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => posix.normalize(pattern).replace(/\/$/, ''));
  const matches = picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], {
    dot: true,
    nonegate: true,
  });
  return (path) => matches(path);
}

/**
 * Changes whenever one of the files does, without reading them. It holds each inode's change time,
 * which an edit cannot keep and a copied state file cannot match.
 */
export function stampOf(root: string, paths: readonly (string | undefined)[]): string {
  const hash = createHash('sha256');
  for (const path of paths.filter((each) => each !== undefined)) {
    hash.update(`${path}\0`);
    try {
      const { ino, size, mtimeMs, ctimeMs } = statSync(resolve(root, path));
      hash.update(`${ino} ${size} ${mtimeMs} ${ctimeMs}\0`);
    } catch (error) {
      hash.update(`${errorCode(error)}\0`);
    }
  }
  return hash.digest('hex');
}
