// Installs and builds whatever is out of date. Plain JavaScript: it runs before any dependency exists.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, root } from './npm.js';

const installStamp = join(root, 'node_modules', '.assay-lock-hash');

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
