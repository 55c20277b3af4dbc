import { opendir, realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { AssayError } from '@assay/contracts';
import { describeCause } from '@assay/support/files';
import { listProjectFiles } from './files.js';
import { repositoryOf } from './git.js';

export interface Project {
  /** The real path of the folder that is checked. */
  root: string;
  repository: string | undefined;
  /** From `root`, with forward slashes. */
  files: string[];
}

export async function openProject(cwd: string, dir: string): Promise<Project> {
  try {
    const root = await realpath(resolve(cwd, dir));
    await (await opendir(root)).close();
    const files = (await listProjectFiles(root)).filter((path) => !path.startsWith('.assay/'));
    return { root, repository: repositoryOf(root), files };
  } catch (cause) {
    throw new AssayError('input', `Cannot read ${dir}: ${describeCause(cause)}.`, {
      hint: "Give a project's folder.",
      cause,
    });
  }
}
