import type { Import } from '../sources/facts.js';

/** An import of the project's own code. */
export interface Link {
  specifier: string;
  line: number;
  via: 'relative' | 'alias' | 'absolute' | 'workspace';
  /** Undefined when no listed file matches. */
  target?: string;
  /** Whether the target is loaded with the importer. */
  loads: boolean;
  alias?: Alias;
}

interface Alias {
  /** As it is written in an import: `@/`, `$lib`. */
  prefix: string;
  /** The folder or file that it stands for. */
  target: string;
}

/** Empty for a package from outside the project. */
export type Resolver = (importer: string, imported: Import) => Link[];
