import { readdirSync } from 'node:fs';
import { opendir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { AssayError } from '@assay/contracts';
import { describeCause, errorCode } from '@assay/support/files';
import { areaOf } from '../catalog/areas.js';
import { isManifest } from './manifests/names.js';
import { repositoryRootOf } from './repository-root.js';

export interface Selection {
  root: string;
  /** Files and folders, relative to the root. */
  paths: string[];
}

/** Finds the project that the given files, or the working folder, belong to. */
export async function select(cwd: string, given: string[], root?: string): Promise<Selection> {
  const targets = await Promise.all(given.map((path) => locate(path, cwd)));
  const [first] = targets;
  const start = first && isOutside(relative(cwd, first.path)) ? first.folder : cwd;
  const top = root ?? projectRootOf(start, first?.folder ?? start);
  const paths = targets.map(({ path }) => {
    const inside = relative(top, path);
    if (isOutside(inside))
      throw new AssayError('usage', `${path} is not in the project at ${top}.`, {
        hint: 'Check one project at a time, or give its folder with --root.',
      });
    return inside.replaceAll(sep, '/') || '.';
  });
  return { root: top, paths };
}

function isOutside(path: string): boolean {
  return path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path);
}

async function locate(given: string, cwd: string): Promise<{ path: string; folder: string }> {
  const path = resolve(cwd, given);
  try {
    const isFolder = (await stat(path)).isDirectory();
    const folder = await realpath(isFolder ? path : dirname(path));
    return { path: isFolder ? folder : join(folder, basename(path)), folder };
  } catch (cause) {
    throw new AssayError('input', `Cannot read ${given}: ${describeCause(cause)}.`, {
      hint: 'Give files that exist, or none to check what has changed.',
      cause,
    });
  }
}

/** The repository, unless the code is a project of its own inside it, as an example is. */
function projectRootOf(start: string, codeFolder: string): string {
  const repository = repositoryRootOf(codeFolder);
  const isAside = (top: string): boolean =>
    areaOf(`${relative(top, codeFolder).replaceAll(sep, '/')}/file`) === 'side';
  if (repository && !isAside(repository)) return repository;
  const hasManifest = (folder: string): boolean => {
    try {
      return readdirSync(folder).some(isManifest);
    } catch {
      return false;
    }
  };
  if (!repository && hasManifest(start)) return start;
  for (
    let folder = codeFolder;
    folder !== repository && folder !== dirname(folder);
    folder = dirname(folder)
  ) {
    if (hasManifest(folder)) return folder;
  }
  return repository ?? start;
}

/** The real path of a folder that can be listed. */
export async function openFolder(path: string): Promise<string> {
  try {
    await (await opendir(path)).close();
    return await realpath(path);
  } catch (cause) {
    const reason = errorCode(cause) === 'ENOTDIR' ? 'it is not a folder' : describeCause(cause);
    throw new AssayError('input', `Cannot read ${path}: ${reason}.`, {
      hint: "Give the project's folder.",
      cause,
    });
  }
}
