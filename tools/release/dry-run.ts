import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rehearseRelease } from './rehearse.js';

const scratch = mkdtempSync(join(tmpdir(), 'assay-release-'));
for (const { name, version, size } of rehearseRelease(scratch)) {
  console.log(`${name}@${version}`.padEnd(36), `${Math.ceil(size / 1000)} kB`.padStart(8));
}
console.log(`\nNothing was published. The tarballs and changelogs are in ${scratch}`);
