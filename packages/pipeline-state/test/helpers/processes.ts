import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'tsup';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

/** Bundles `child.ts` once, so that each of hundreds of processes starts quickly. */
export function useChildProgram() {
  const folder = mkdtempSync(join(tmpdir(), 'assay-child-'));
  const program = join(folder, 'child.mjs');
  beforeAll(() =>
    build({
      config: false,
      entry: { child: fileURLToPath(new URL('child.ts', import.meta.url)) },
      outDir: folder,
      outExtension: () => ({ js: '.mjs' }),
      format: 'esm',
      target: 'node20',
      noExternal: [/./],
      silent: true,
      esbuildOptions: (options) => void (options.conditions = ['@assay/source']),
    }),
  );
  afterAll(() => rmSync(folder, { recursive: true }));

  /** `shell` is a command to run first, such as `ulimit`. */
  return function start(args, { shell } = {}) {
    const command = [process.execPath, program, ...args.map(String)];
    const [file, ...rest] = shell ? ['sh', '-c', `${shell}; exec "$@"`, 'sh', ...command] : command;
    const child = spawn(file, rest);
    onTestFinished(() => void child.kill('SIGKILL'));
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    return {
      child,
      ended: once(child, 'close').then(([code, signal]) => ({ code, signal, stderr })),
    };
  };
}
