import { join } from 'node:path';
import { readManifest, run, tool } from './workspace.js';

/** Changesets skips the root, which is the CLI for those who install from git. */
export function applyChangesets(root: string): void {
  run(root, tool('changeset'), 'version');
  const { version } = readManifest(join(root, 'apps', 'cli'));
  run(root, 'npm', 'pkg', 'set', `version=${version}`);
}
