import type { CoverageGap } from '@assay/contracts';
import type { Language } from '../../catalog/languages.js';
import { hardcodedKind } from './hardcoded.js';

export type NameRole = 'variables' | 'functions' | 'classes' | 'constants' | 'components' | 'tests';

interface DeclaredName {
  role: NameRole;
  name: string;
  line: number;
}

export interface Import {
  specifier: string;
  line: number;
  /**
   * When the module is loaded: with the importer, later, or never. `erasable` is a plain import
   * used only as a type, which TypeScript drops unless told otherwise. `mention` is a qualified
   * name that needs no import statement.
   */
  timing: 'load' | 'lazy' | 'type' | 'erasable' | 'mention';
  syntax?: 'esm' | 'cjs';
  /** In Python, what `from x import ...` takes: each may be a module itself. */
  names?: string[];
}

export interface Smell {
  kind: 'missing-error-handling' | 'hardcoded-config' | 'missing-types';
  detail: string;
  line: number;
}

/** All that later stages know of a source file. Plain data, since it crosses a process boundary. */
export interface SourceFacts {
  language: Language;
  lines: number;
  names: DeclaredName[];
  imports: Import[];
  /** The first line of each construct seen: `await`, `@Decorator`, `extends Base`. */
  markers: Record<string, number>;
  smells: Smell[];
}

export interface ParseJob {
  path: string;
  /** A file to read, or the text itself. */
  source: { file: string } | { text: string };
}

export interface ParseResult {
  facts?: SourceFacts;
  /** Set instead of `facts` when the content shows that nobody here wrote it. */
  excluded?: 'generated' | 'vendored';
  warning?: CoverageGap;
}

const MAX_NAME_LENGTH = 200;

/** Collects one file's facts. A name counts once a file, however often it is declared. */
export class FactSheet {
  readonly facts: SourceFacts;
  /** The line of the first syntax error. */
  errorLine: number | undefined;
  readonly #seen = new Set<string>();

  constructor(language: Language, lines: number) {
    this.facts = { language, lines, names: [], imports: [], markers: {}, smells: [] };
  }

  name(role: NameRole, name: string | undefined, line: number): void {
    if (name && name.length <= MAX_NAME_LENGTH && this.#isNew(`${role} ${name}`))
      this.facts.names.push({ role, name, line });
  }

  import(specifier: string | undefined, line: number, more: Partial<Import> = {}): void {
    if (specifier) this.facts.imports.push({ specifier, line, timing: 'load', ...more });
  }

  mention(specifier: string | undefined, line: number): void {
    if (this.#isNew(`mention ${specifier}`)) this.import(specifier, line, { timing: 'mention' });
  }

  mark(marker: string, line: number): void {
    if (marker.length <= MAX_NAME_LENGTH) this.facts.markers[marker] ??= line;
  }

  smell(kind: Smell['kind'], detail: string, line: number): void {
    this.facts.smells.push({ kind, detail, line });
  }

  swallowedError(line: number): void {
    this.smell('missing-error-handling', 'error caught and dropped', line);
  }

  /** A literal given to a name. The value is judged here and goes no further: it may be a secret. */
  literal(name: string | undefined, value: string | undefined, line: number): void {
    const kind = name !== undefined && value !== undefined && hardcodedKind(name, value);
    if (kind) this.smell('hardcoded-config', kind, line);
  }

  #isNew(key: string): boolean {
    return this.#seen.size < this.#seen.add(key).size;
  }
}
