import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const bin = fileURLToPath(new URL('../../dist/assay.cjs', import.meta.url));
export const repositoryRoot = fileURLToPath(new URL('../../../..', import.meta.url));

/** So that no test fills the developer's own cache. */
const CACHE_HOME = `${repositoryRoot}node_modules/.cache`;

/** Starts the built CLI with none of the developer's own Assay settings. */
export function startAssay(args, { cwd = repositoryRoot, env = {}, input = '' } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(ASSAY_(?!CHROMIUM)|SKILLSPECTOR_)/.test(name),
  );
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), XDG_CACHE_HOME: CACHE_HOME, ...env },
  });
  child.stdin.on('error', () => undefined).end(input);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => (output[name] += chunk));
  }
  const finished = new Promise((resolve) =>
    child.on('close', (code) => resolve({ code, ...output })),
  );
  return { child, finished };
}

/** Resolves to `{ code, stdout, stderr }`. */
export function assay(args, options) {
  return startAssay(args, options).finished;
}
