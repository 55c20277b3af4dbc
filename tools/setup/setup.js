// Installs and builds whatever is out of date. Plain JavaScript: it runs before any dependency exists.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const installStamp = join(root, 'node_modules', '.assay-lock-hash');

/** Stays quiet unless it fails, so that stdout holds only the report of the command that follows. */
function npm(command) {
  const result = spawnSync(`npm ${command}`, {
    cwd: root,
    shell: true,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (result.status === 0) return;
  process.stderr.write(`${result.stdout}${result.stderr}\nSet-up failed at: npm ${command}\n`);
  process.exit(2);
}

const lockHash = createHash('sha256')
  .update(readFileSync(join(root, 'package-lock.json')))
  .digest('hex');

if (!existsSync(installStamp) || readFileSync(installStamp, 'utf8') !== lockHash) {
  process.stderr.write('Installing dependencies...\n');
  npm('ci --include=dev --no-audit');
  writeFileSync(installStamp, lockHash);
}

process.stderr.write('Building...\n');
npm('run build');
