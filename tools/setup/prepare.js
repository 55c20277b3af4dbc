// Builds the CLI when npm packs this repository, as it does to install it from a git URL.
// Plain JavaScript: it may run before any dependency exists.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { npm, root } from './npm.js';

const { npm_command, npm_config_global, npm_config_local_prefix } = process.env;

// npm also runs this script after `npm ci` and `npm install` in a checkout, which need no build.
const isInstallInCheckout =
  npm_command !== 'pack' &&
  npm_config_global !== 'true' &&
  realpathSync(npm_config_local_prefix ?? root) === realpathSync(root);

if (!isInstallInCheckout) {
  // The settings of the outer command are inherited: a global install leaves the clone empty.
  const here = '--global=false --location=project --prefix=.';
  if (!existsSync(join(root, 'node_modules', 'tsup'))) {
    npm(
      `ci ${here} --install-links=false --dry-run=false --include=dev --ignore-scripts --no-audit`,
    );
  }
  npm(`run build ${here} --workspace=@assay/cli`);
}
