import { applyChangesets } from './apply-changesets.js';
import { repositoryRoot, run } from './workspace.js';

applyChangesets(repositoryRoot);
run(repositoryRoot, 'npm', 'install', '--no-audit');
