import { execFile } from 'node:child_process';
import { AssayError } from '@assay/contracts';
import { errorCode } from '@assay/support/files';
import { languageOf } from '../catalog/languages.js';
import { sinceLastCommit, sinceRevision } from './git-listings.js';
import { toText } from './read-text.js';

export interface Changes {
  /** The commit that the work tree is compared with, if there is one. */
  base?: string;
  /** Each added or changed file, with the path that it had before, if any. */
  files: Map<string, string | undefined>;
  /** The earlier paths of moved files are among them. */
  deleted: string[];
  /** The earlier text of each changed or deleted source. */
  readPast(): Promise<Map<string, string>>;
}

/** With no commit to compare with, the files in question are all new. */
export function withoutHistory(paths: string[]): Changes {
  const files = new Map(paths.map((path) => [path, undefined]));
  return { files, deleted: [], readPast: () => Promise.resolve(new Map()) };
}

export function areSameChanges(a: Changes, b: Changes): boolean {
  const textOf = ({ base, files, deleted }: Changes): string =>
    JSON.stringify([base, [...files].map(String).sort(), deleted]);
  return textOf(a) === textOf(b);
}

/** What differs in the work tree below `root` from the point where it left `since`. */
export async function readChanges(
  root: string,
  since: string | undefined,
  signal?: AbortSignal,
): Promise<Changes> {
  const git = (args: string[], input?: string): Promise<Buffer> =>
    runGit(root, args, input, signal);
  const list = async (...args: string[]): Promise<string[]> =>
    (await git(args)).toString().split('\0').filter(Boolean);
  const { base, entries } = await (since === undefined
    ? sinceLastCommit(root, list)
    : sinceRevision(root, since, list));
  const { files } = withoutHistory(
    entries.flatMap(([status, path]) => (status === 'added' ? path : [])),
  );
  if (!base) return withoutHistory([...files.keys()]);

  const deleted: string[] = [];
  for (const [status, path, before = path] of entries) {
    if (status === 'added') continue;
    // A file that git no longer tracks may still be there.
    if (status === 'changed' || files.has(path)) files.set(path, before);
    if (!files.has(before)) deleted.push(before);
  }
  const readPast = async (): Promise<Map<string, string>> => {
    const paths = [...files.values(), ...deleted].flatMap((path) =>
      path && languageOf(path) && !path.includes('\n') ? [path] : [],
    );
    const request = paths.map((path) => `${base}:./${path}\n`).join('');
    const blobs = paths.length > 0 ? splitBlobs(await git(['cat-file', '--batch'], request)) : [];
    return new Map(paths.map((path, index) => [path, blobs[index] ?? '']));
  };
  return { base, files, deleted, readPast };
}

/** Each answer is a line that ends with the size, then that many bytes and a line end. */
function splitBlobs(output: Buffer): string[] {
  const blobs: string[] = [];
  for (let offset = 0; offset < output.length;) {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(/ blob (\d+)\n$/.exec(output.toString('utf8', offset, start))?.[1] ?? -1);
    blobs.push(toText(output.subarray(start, start + Math.max(size, 0))).text);
    offset = start + size + 1;
  }
  return blobs;
}

function runGit(
  cwd: string,
  args: string[],
  input: string | undefined,
  signal?: AbortSignal,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // A repository's own settings could name a program to run as its file monitor.
    const safely = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
    const child = execFile(
      'git',
      [...safely, ...args],
      { cwd, signal, encoding: 'buffer', maxBuffer: Infinity },
      (cause, stdout, stderr) => {
        if (!cause) return resolve(stdout);
        const reason =
          errorCode(cause) === 'ENOENT'
            ? 'git is not installed'
            : stderr
                .toString()
                .split('\n')[0]
                ?.replace(/^fatal: /, '');
        reject(
          new AssayError('environment', `Cannot list the changes in ${cwd}: ${reason}.`, {
            hint: 'Name the files to check instead.',
            cause,
          }),
        );
      },
    );
    child.stdin?.on('error', () => undefined).end(input);
  });
}
