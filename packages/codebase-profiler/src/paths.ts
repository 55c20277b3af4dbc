// Paths are relative to the profiled folder, with forward slashes. That folder itself is '.'.
import { posix } from 'node:path';

export const { basename: nameOf, dirname: folderOf, extname: extensionOf } = posix;

const NEEDS_NORMALIZING = /(^|\/)\.{0,2}(\/|$)/;

export function joinPath(...parts: string[]): string {
  const plain = parts.join('/');
  return NEEDS_NORMALIZING.test(plain) ? posix.join(...parts).replace(/(?<=.)\/$/, '') : plain;
}

export function relativePath(folder: string, path: string): string {
  if (path === folder) return '.';
  if (folder === '.') return path;
  return isInside(path, folder) ? path.slice(folder.length + 1) : posix.relative(folder, path);
}

export function isInside(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** The folder itself, then each one above it, ending with '.'. */
export function upwardsFrom(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== '.' && at !== '/'; folders.push(at)) at = folderOf(at);
  return folders;
}

export function foldersOf(path: string): string[] {
  return path.split('/').slice(0, -1);
}
