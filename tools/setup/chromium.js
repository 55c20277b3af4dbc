// Makes sure that the browser tests have a Chromium. Run after setup.js, which builds the runner.
import { spawnSync } from 'node:child_process';
import { findChromium } from '@assay/playwright-runner';

/** Its output goes to stderr, so that stdout holds only the report of the command that follows. */
function run(command) {
  process.stderr.write(`Installing Chromium: ${command}\n`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2], env }).status === 0;
}

/** A download can succeed and still not start, for lack of system libraries. */
function hasChromium() {
  const path = findChromium(process.env);
  return (
    path !== undefined && (process.platform !== 'linux' || !spawnSync(path, ['--version']).status)
  );
}

const installers = ['npx --no playwright-core install chromium --no-shell'];
if (process.getuid?.() === 0) {
  installers.push('apt-get update && apt-get install -y --no-install-recommends chromium');
}

if (process.env.ASSAY_CHROMIUM && !hasChromium()) {
  process.stderr.write(
    `ASSAY_CHROMIUM names no browser that runs: ${process.env.ASSAY_CHROMIUM}\n`,
  );
  process.exit(2);
}
if (!hasChromium() && !installers.some((command) => run(command) && hasChromium())) {
  process.stderr.write('Cannot install Chromium. Install it or Chrome, or set ASSAY_CHROMIUM.\n');
  process.exit(2);
}
