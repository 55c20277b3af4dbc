import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { RunOptions } from '@assay/contracts';
import { languageOf } from '../catalog/languages.js';
import type { Changes } from '../gather/git.js';
import { isManifest } from '../gather/manifests/names.js';
import type { ParseJob, ParseResult } from '../gather/sources/facts.js';
import { parseFew } from '../gather/sources/parse-few.js';
import type { ParseProgress } from '../gather/sources/parser-pool.js';
import { WORKER_PATH } from '../gather/sources/worker-path.js';
import { nameOf } from '../paths.js';
import { stampOf, storedBaseline, type Baseline } from './baseline.js';
import { openStore, writeStore, type Store } from './store.js';

/** Besides manifests, these decide which files count and what imports mean. */
const SETTINGS =
  /^\.git(ignore|attributes)$|^[tj]sconfig|\.config\.|^\.babelrc|^webpack\.|lock|\.(props|targets|toml)$|^pnpm-workspace/i;

type StoredChanges = Pick<Changes, 'base' | 'deleted'> & { files: [string, string | null][] };

interface Access {
  reads: boolean;
  writes: boolean;
}

/** What `conform` keeps between runs, in the project's `.assay` folder. */
export class Cache {
  readonly #root: string;
  readonly #access: Access;
  readonly #open: Store[] = [];

  constructor(root: string, access: Access) {
    this.#root = root;
    this.#access = access;
  }

  /** A cache of another installation, or one that came with a checkout, is never believed. */
  #origin(): string {
    return [WORKER_PATH, statSync(WORKER_PATH).ctimeMs, this.#root, statSync(this.#root).ino].join(
      ' ',
    );
  }

  #read(name: string): Store | undefined {
    const store = this.#access.reads ? openStore(join(this.#root, '.assay', name)) : undefined;
    if (store) this.#open.push(store);
    return store?.get('origin') === this.#origin() ? store : undefined;
  }

  #write(name: string, entries: () => [string, unknown][]): void {
    if (this.#access.writes)
      writeStore(join(this.#root, '.assay', name), [['origin', this.#origin()], ...entries()]);
  }

  close(): void {
    for (const store of this.#open) store.close();
  }

  /** Those of the last run, with these files changed too. No baseline can be built from them. */
  likelyChanges(edited: string[]): Changes | undefined {
    const baseline = this.#read('conform.cache');
    const last = this.#read('conform-changes.cache')?.get<StoredChanges>('changes');
    if (!baseline || !last) return undefined;
    const files = new Map(last.files.map(([path, before]) => [path, before ?? undefined]));
    for (const path of edited.filter((each) => !files.has(each)))
      files.set(path, baseline.get(`file ${path}`) ? path : undefined);
    return { ...last, files, readPast: () => Promise.reject(new Error('It is only a guess.')) };
  }

  /** It holds for one commit and one state of the manifests. Edits to sources leave it standing. */
  async baseline(changes: Changes, options: RunOptions<ParseProgress>): Promise<Baseline> {
    const settings = [...changes.files.keys(), ...changes.deleted]
      .filter(
        (path) =>
          isManifest(path) ||
          (SETTINGS.test(nameOf(path)) &&
            (!languageOf(path) || /config|webpack/.test(nameOf(path)))),
      )
      .map((path) => `${path} ${stampOf(this.#root, path)}`);
    const state = [changes.base, ...settings].join('\n');
    const store = this.#read('conform.cache');
    if (changes.base && store?.get('state') === state) return storedBaseline(store);

    const added = [...changes.files].flatMap(([path, before]) =>
      path !== before && languageOf(path) ? [path] : [],
    );
    const revision = { added: new Set(added), past: await changes.readPast() };
    const { buildBaseline } = await import('./build.js');
    const { baseline, entries } = await buildBaseline(this.#root, revision, store, options);
    this.#write('conform.cache', () => [['state', state], ...entries()]);
    return baseline;
  }

  /** Parses the files that differ from the baseline, save those that the last run parsed. */
  async parse(
    paths: string[],
    { base, files: changed, deleted }: Changes,
    options: RunOptions<ParseProgress>,
  ): Promise<Map<string, ParseResult>> {
    const store = this.#read('conform-changes.cache');
    const files = paths.map((path) => {
      const stamp = stampOf(this.#root, path);
      const stored = store?.get<{ stamp?: string; result: ParseResult }>(`file ${path}`);
      return { path, stamp, result: stamp && stored?.stamp === stamp ? stored.result : undefined };
    });
    const missing = files.filter(({ result }) => !result);
    const jobs = missing.map(({ path }): ParseJob => ({
      path,
      source: { file: join(this.#root, path) },
    }));
    const results = await parseFew(jobs, options);
    for (const [index, file] of missing.entries()) file.result = results[index];
    const changes = { base, files: [...changed], deleted };
    if (missing.length > 0 || JSON.stringify(store?.get('changes')) !== JSON.stringify(changes))
      this.#write('conform-changes.cache', () => [
        ['changes', changes],
        ...files.map((file): [string, unknown] => [`file ${file.path}`, file]),
      ]);
    return new Map(files.map(({ path, result = {} }) => [path, result]));
  }
}
