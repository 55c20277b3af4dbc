// Paths are relative to the profiled folder, with forward slashes. That folder itself is '.'.
import { posix } from 'node:path';

const SLASH = 47;

// These are called for every file and import. Node's own, and `lastIndexOf`, take several times as long.
function lastSlashOf(path: string): number {
  let at = path.length - 1;
  while (at >= 0 && path.charCodeAt(at) !== SLASH) at--;
  return at;
}

export function nameOf(path: string): string {
  return path.slice(lastSlashOf(path) + 1);
}

export function folderOf(path: string): string {
  const slash = lastSlashOf(path);
  return slash === -1 ? '.' : path.slice(0, slash || 1);
}

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > lastSlashOf(path) + 1 ? path.slice(dot) : '';
}

const NEEDS_NORMALIZING = /(^|\/)\.{0,2}(\/|$)/;

export function joinPath(...parts: string[]): string {
  const plain = parts.join('/');
  if (!NEEDS_NORMALIZING.test(plain)) return plain;
  const kept: string[] = [];
  for (const part of plain.split('/')) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (part !== '' && part !== '.') kept.push(part);
  }
  return parts.find(Boolean)?.startsWith('/') ? posix.join('/', ...kept) : kept.join('/') || '.';
}

/** `joinPath` for a folder in normal form and a path that starts with `./` or `../`, several times as fast. */
export function resolveFrom(folder: string, relative: string): string {
  let [base, at] = [folder, relative.startsWith('./') ? 2 : 0];
  for (; base.includes('/') && relative.startsWith('../', at); at += 3) base = folderOf(base);
  const rest = relative.slice(at);
  const isPlain = base !== '.' && !base.startsWith('..') && !NEEDS_NORMALIZING.test(rest);
  return isPlain ? `${base}/${rest}` : joinPath(folder, relative);
}

export function relativePath(folder: string, path: string): string {
  if (path === folder) return '.';
  if (folder === '.') return path;
  return isInside(path, folder) ? path.slice(folder.length + 1) : posix.relative(folder, path);
}

export function isInside(path: string, folder: string): boolean {
  return (
    folder === '.' || path === folder || (path.startsWith(folder) && path[folder.length] === '/')
  );
}

/** The folder itself, then each one above it, ending with '.'. */
export function upwardsFrom(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== '.' && at !== '/'; folders.push(at)) at = folderOf(at);
  return folders;
}

export function foldersOf(path: string): string[] {
  const folders = path.split('/');
  folders.pop();
  return folders;
}
