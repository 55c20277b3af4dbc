import type { CoverageGap } from '@assay/contracts';
import type { Language } from '../../catalog/languages.js';
import type { Import, Member, NameRole, Smell, SourceFacts, Symbols } from '../../model/source.js';
import { hardcodedKind } from './hardcoded.js';

export interface ParseJob {
  path: string;
  /** A file to read, or the text itself. */
  source: { file: string } | { text: string };
}

export interface ParseResult {
  facts?: SourceFacts;
  /** Set instead of `facts` when the content shows that nobody here wrote it, or that it is no code. */
  excluded?: 'generated' | 'vendored' | 'data';
  warning?: CoverageGap;
}

const MAX_NAME_LENGTH = 200;

/** Collects one file's facts. A name counts once a file, however often it is declared. */
export class FactSheet {
  readonly facts: SourceFacts;
  /** The line of the first syntax error. */
  errorLine: number | undefined;
  readonly #seen: Record<string, Set<string>> = {};
  readonly #usedInMember = new Set<string>();

  constructor(language: Language, lines: number) {
    this.facts = {
      language,
      lines,
      names: [],
      imports: [],
      // As a dictionary from the start: each file has other keys.
      markers: Object.create(null) as SourceFacts['markers'],
      smells: [],
      uses: [],
      members: [],
    };
  }

  get symbols(): Symbols {
    return (this.facts.symbols ??= { declared: [], visible: [], referenced: [] });
  }

  reference(name: string, line: number): void {
    if (name.length <= MAX_NAME_LENGTH && this.#isNew('reference', name))
      this.symbols.referenced.push([name, line]);
  }

  member(member: Member): void {
    if (member.name.length > MAX_NAME_LENGTH) return;
    this.facts.members.push(member);
    this.#usedInMember.clear();
  }

  use(name: string | undefined, line: number): void {
    if (!name || name.length > MAX_NAME_LENGTH || this.#usedInMember.has(name)) return;
    this.#usedInMember.add(name);
    this.facts.uses.push([name, line]);
  }

  /** A decorator or a base. It is kept each time, since it can come before its member opens. */
  trait(name: string, line: number): void {
    this.mark(name, line);
    if (name.length <= MAX_NAME_LENGTH) this.facts.uses.push([name, line]);
  }

  name(role: NameRole, name: string | undefined, line: number): void {
    if (name && name.length <= MAX_NAME_LENGTH && this.#isNew(role, name))
      this.facts.names.push({ role, name, line });
  }

  import(specifier: string | undefined, line: number, more: Partial<Import> = {}): void {
    if (specifier) this.facts.imports.push({ specifier, line, timing: 'load', ...more });
  }

  mention(specifier: string | undefined, line: number): void {
    if (specifier && this.#isNew('mention', specifier))
      this.import(specifier, line, { timing: 'mention' });
  }

  mark(marker: string, line: number): void {
    if (marker.length <= MAX_NAME_LENGTH) this.facts.markers[marker] ??= line;
  }

  smell(kind: Smell['kind'], detail: Smell['detail'], line: number): void {
    this.facts.smells.push({ kind, detail, line });
  }

  swallowedError(line: number): void {
    this.smell('missing-error-handling', 'swallowed-error', line);
  }

  /** A literal given to a name. The value is judged here and goes no further: it may be a secret. */
  literal(name: string | undefined, value: string | undefined, line: number): void {
    const kind = name !== undefined && value !== undefined && hardcodedKind(name, value);
    if (kind) this.smell('hardcoded-config', kind, line);
  }

  #isNew(kind: string, name: string): boolean {
    const seen = (this.#seen[kind] ??= new Set());
    return seen.size < seen.add(name).size;
  }
}

const MAX_SIGNATURE_LENGTH = 120;

/** Default values are left out: one may be a secret. */
export function signatureOf(parameters: string): string | undefined {
  if (parameters.length > MAX_SIGNATURE_LENGTH) return undefined;
  return parameters.replace(/=[^]*|[\s()]+/g, '') || undefined;
}

/** A block with nothing in it, or only a comment that says so and gives no reason. */
export function isIdle(block: string): boolean {
  return /^\{\s*(\/[/*]\s*(ignored?( errors?)?|no-?op|swallow|(do )?nothing|empty)\W*)?\}$/i.test(
    block,
  );
}
