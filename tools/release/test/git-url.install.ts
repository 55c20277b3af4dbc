import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll } from 'vitest';
import { repositoryRoot, run } from '../workspace.js';
import { installInto, scratchFolder, testEveryCommand } from './installed.js';

const cwd = scratchFolder();

// npm clones the commit, so uncommitted changes are not part of this check.
beforeAll(() => {
  const commit = run(repositoryRoot, 'git', 'rev-parse', 'HEAD').trim();
  installInto(cwd, `git+${pathToFileURL(repositoryRoot).href}#${commit}`);
});

testEveryCommand(join(cwd, 'node_modules', '.bin', 'assay'));
