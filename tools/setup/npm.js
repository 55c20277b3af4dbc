import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Stays quiet unless it fails, so that stdout holds only the report of the command that follows. */
export function npm(command) {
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
