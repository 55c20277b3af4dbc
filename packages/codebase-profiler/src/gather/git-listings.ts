// The two ways to ask git what has changed.
import { relative, sep } from 'node:path';
import { AssayError } from '@assay/contracts';
import { repositoryRootOf } from './repository-root.js';

/** Runs git, and gives the fields of its answer. */
type List = (...args: string[]) => Promise<string[]>;
type Entry = [status: 'added' | 'changed' | 'deleted', path: string, before?: string];

interface Listing {
  /** Undefined before the first commit. */
  base?: string;
  entries: Entry[];
}

/** How many words stand before the path, in each kind of line that `git status` writes. */
const WORDS_BEFORE_PATH: Record<string, number> = { 1: 8, 2: 9, u: 10, '?': 1 };

/** Where its mode in the last commit stands, and that on disk. A file that is not there has zeros. */
const MODES: Record<string, number[]> = { 1: [3, 5], 2: [3, 5], u: [4, 6] };

/** With one process, since a hook waits for each that it starts. */
export async function sinceLastCommit(root: string, list: List): Promise<Listing> {
  const folder = relative(repositoryRootOf(root) ?? root, root).replaceAll(sep, '/');
  const fields = await list(
    ...['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--find-renames'],
    ...['--untracked-files=all', '--ignore-submodules'],
    // Any path keeps git from using its cache of untracked files.
    ...(folder ? ['--', '.'] : []),
  );
  const local = (path = ''): string => (folder ? path.slice(folder.length + 1) : path);
  const listing: Listing = { entries: [] };
  for (let index = 0; index < fields.length;) {
    const words = fields[index++]?.split(' ') ?? [];
    const [kind = '', state = '', commit] = words;
    if (kind === '#') {
      if (state === 'branch.oid' && commit !== '(initial)') listing.base = commit;
      continue;
    }
    const path = local(words.slice(WORDS_BEFORE_PATH[kind]).join(' '));
    const before = kind === '2' ? local(fields[index++]) : path;
    const [committed, onDisk] = (MODES[kind] ?? []).map((at) => Number(words[at]) !== 0);
    if (kind === '?' || (onDisk && (!committed || state.includes('C'))))
      listing.entries.push(['added', path]);
    else if (committed)
      listing.entries.push(onDisk ? ['changed', path, before] : ['deleted', before]);
  }
  // A file that was moved in the index, and again on disk, stands in two lines.
  const origins = new Map(listing.entries.map(([, path, before]) => [path, before]));
  const stops = new Set(listing.entries.map(([, path, before]) => before !== path && before));
  const entries = listing.entries.flatMap(([status, path, before]): Entry[] =>
    stops.has(path) && status === 'changed' && before !== path
      ? []
      : [[status, path, before && (origins.get(before) ?? before)]],
  );
  return { ...listing, entries };
}

export async function sinceRevision(root: string, since: string, list: List): Promise<Listing> {
  const answer = (...args: string[]): Promise<string | undefined> =>
    list(...args).then(
      ([line]) => line?.trim(),
      () => undefined,
    );
  const [added, commit] = await Promise.all([
    list('ls-files', '-z', '--others', '--exclude-standard'),
    answer('rev-parse', '--verify', '--end-of-options', `${since}^{commit}`),
  ]);
  if (!commit) {
    throw new AssayError('input', `Git does not know ${since} in ${root}.`, {
      hint: 'Give --since a branch, tag or commit. In CI, fetch it first.',
    });
  }
  const base = (await answer('merge-base', commit, 'HEAD')) ?? commit;
  const fields = await list(
    ...['diff', '-z', '--name-status', '--find-renames', '--relative', '--no-ext-diff'],
    ...['--ignore-submodules', base, '--'],
  );
  const entries = added.map((path): Entry => ['added', path]);
  for (let index = 0; index < fields.length;) {
    const [status = '', before = ''] = [fields[index++], fields[index++]];
    const path = status.startsWith('R') ? (fields[index++] ?? '') : before;
    entries.push([status === 'A' ? 'added' : status === 'D' ? 'deleted' : 'changed', path, before]);
  }
  return { base, entries };
}
