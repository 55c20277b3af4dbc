import type { RunOptions } from '@assay/contracts';
import { readChanges } from './gather/git.js';
import { openFolder, select } from './gather/selection.js';
import type { ParseProgress } from './gather/sources/parser-pool.js';
import type { Conformance, TeamSettings } from './model/conformance.js';

export interface ConformOptions extends RunOptions<ParseProgress> {
  /** What `files` are relative to, and where the project is looked for. */
  cwd: string;
  /** Files or folders, checked whole. Without them, what has changed is checked. */
  files?: string[];
  /** The git revision to compare with, in place of `HEAD`. */
  since?: string;
  /** The project's folder, where the one that is found is not the one meant. */
  root?: string;
  /** Of the named files too, reports only what the last commit does not have. */
  onlyNew?: boolean;
  /** The team's own rules and exceptions, or a way to read them once the project's folder is known. */
  settings?: TeamSettings | ((root: string) => Promise<TeamSettings | undefined>);
  /** Keeps what was learned in the project's `.assay` folder, for the next run. `read` only uses what is there. */
  cache?: boolean | 'read';
}

/** Holds files against the rules that the rest of their repository keeps, and those that its team wrote. */
export async function checkConformance(options: ConformOptions): Promise<Conformance> {
  const { files: given = [], since, signal } = options;
  const selection = await select(
    await openFolder(options.cwd),
    given,
    options.root && (await openFolder(options.root)),
  );
  const { root } = selection;
  const needsHistory = given.length === 0 || since !== undefined;
  // Named files need no history. Where there is some, it tells what is old from what is new.
  const reading = readChanges(root, since, signal);
  const withoutFailure = reading.catch(() => undefined);
  // A hook waits for this after every edit, so the rules load and run while git is at work.
  const [{ holdFiles }, settings = {}] = await Promise.all([
    import('./hold-files.js'),
    typeof options.settings === 'function' ? options.settings(root) : options.settings,
  ]);
  const onlyNew = needsHistory || options.onlyNew === true;
  return holdFiles({
    ...{ ...options, selection, settings, onlyNew },
    history: needsHistory ? reading : withoutFailure,
    followsEdit: onlyNew && !needsHistory,
  });
}
