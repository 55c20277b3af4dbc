// Starts `quick-conform` from V8's compiled code, since compiling it takes longer than running it.
// Node has this built in from version 22 only.
import { fstatSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { cacheFolder } from './cache-folder.js';
import type * as QuickConform from './quick-conform.js';

/** Whatever goes wrong is left to the whole program, which says so properly. */
export async function startQuickConform(): Promise<{ isAnswered: boolean; input?: Buffer }> {
  let input: Buffer | undefined;
  try {
    if (fstatSync(0).isCharacterDevice()) return { isAnswered: false };
    input = readFileSync(0);
    const { exports, keep } = load(join(__dirname, 'quick-conform.cjs'));
    await (exports as typeof QuickConform).quickConform(input);
    keep();
    return { isAnswered: true };
  } catch {
    return { isAnswered: false, input };
  }
}

/** `keep` stores the code of all that has run so far, unless some was stored before. */
function load(path: string): { exports: unknown; keep: () => void } {
  const cache = join(cacheFolder(process), 'conform-hook.v8');
  // V8 itself compares only the length of the source.
  const stamp = Buffer.from(`${path} ${statSync(path).ctimeMs}\n`);
  const stored = quietly(() => readFileSync(cache));
  const cachedData = stored?.subarray(0, stamp.length).equals(stamp)
    ? stored.subarray(stamp.length)
    : undefined;
  const source = `(function (module, require, __filename) {${readFileSync(path, 'utf8')}\n})`;
  const script = new Script(source, { filename: path, cachedData });
  const loaded = { exports: {} };
  (script.runInThisContext() as (...values: unknown[]) => void)(loaded, require, path);
  const write = (): void => {
    // Loading a grammar unsets this, and stored code is good only under the flags that it was made with.
    process.getBuiltinModule('node:v8').setFlagsFromString('--wasm-tier-up');
    const temporary = `${cache}.${process.pid}`;
    mkdirSync(dirname(cache), { recursive: true });
    writeFileSync(temporary, Buffer.concat([stamp, script.createCachedData()]));
    renameSync(temporary, cache);
  };
  return {
    exports: loaded.exports,
    keep: () => (cachedData && !script.cachedDataRejected ? undefined : quietly(write)),
  };
}

/** The cache only saves time, so a failure to read or write it is no error. */
function quietly<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
