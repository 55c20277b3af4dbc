import { plural } from '@assay/support/text';
import type { Departure } from '../../model/conformance.js';
import type { Evidence } from '../../model/profile.js';
import type { Source } from '../../model/repository.js';
import type { Precedents } from './precedents.js';

/** One checked file, and all that a rule may ask about it. */
export interface Change {
  source: Source;
  /** As it was. It is the file itself if that has not changed. */
  before?: Source;
  /** What need not be judged again: `before`, unless the file is checked whole. */
  known?: Source;
  precedents: Precedents;
  workspace: Workspace;
}

/** The project as it is now. */
export interface Workspace {
  /** Every new or changed source, checked or not. */
  changed: Source[];
  /** Where a changed file was before, if it is not new. */
  earlierPathOf(path: string): string | undefined;
  sourceAt(path: string): Source | undefined;
  textOf(path: string): string | undefined;
}

export interface Breach extends Pick<Departure, 'ruleId' | 'message' | 'subject' | 'evidence'> {
  line: number;
}

/** ", as 41 of 42 callers do; see `orders/save.go:18`." */
export function asOthersDo({ count = 0, total = 0, files }: Evidence, others: string): string {
  return `, as ${count} of ${plural(total, others)} ${count === 1 ? 'does' : 'do'}${seeExample(files)}`;
}

export function seeExample([example]: string[]): string {
  return example ? `; see \`${example}\`.` : '.';
}

/** Told by how it is written, since settings that have changed may no longer resolve the earlier file. */
export function importedBefore(before: Source | undefined, specifier: string): boolean {
  if (before?.ecosystem !== 'npm') return false;
  return before.imports.some(
    (imported) => imported.specifier === specifier && imported.timing === 'load',
  );
}
