export type ToolKind =
  | 'framework'
  | 'buildTool'
  | 'testFramework'
  | 'linter'
  | 'formatter'
  | 'packageManager'
  | 'typeChecker';

type Platform = 'frontend' | 'backend' | 'fullstack' | 'mobile' | 'desktop';

/** What shows that a project uses a tool. Lists are separated by spaces, commands by commas. */
interface ToolSigns {
  /** Declared dependencies; `*` is any text. The first one found gives the version. */
  packages?: string;
  /** Files in a package's folder. */
  files?: string;
  /** Keys of a manifest. */
  sections?: string;
  /** How scripts, CI and hooks start it. */
  commands?: string;
  /** Import prefixes. In npm, the packages if left out. */
  imports?: string;
  /** Source files that imply it, with no import. */
  extension?: string;
  /** Comes with the language. */
  builtIn?: true;
}

export interface ToolEntry extends ToolSigns {
  /** The name in prose. The entry's key, which is the name in JSON, if left out. */
  label?: string;
  /** Tools that this one is built on or replaces. */
  supersedes?: string;
  /** Scales the evidence: below 1 for a tool that is the answer only when no better one is in use. */
  weight?: number;
  /** Outside this language it counts only when its own task runs it. */
  language?: string;
  /** For a framework: what is built with it. */
  platform?: Platform;
  /** The usual command, for a project that has no script for it. For a package manager: to install. */
  run?: string;
  /** For a test framework: the command for one test. */
  runOne?: string;
  /** For a package manager: what goes before a tool's command. */
  exec?: string;
}

/** Of two tools with equal evidence, the earlier wins. */
export type ToolTable = Partial<Record<ToolKind, Record<string, ToolEntry>>>;

/** A browser or acceptance runner is the answer only where there is no unit runner. */
export const END_TO_END = 0.03;
const LAST_RESORT = 0.002;

export const GENERIC_BUILD_TOOLS: Record<string, ToolEntry> = {
  bazel: {
    label: 'Bazel',
    files: 'MODULE.bazel WORKSPACE.bazel',
    weight: 0.2,
    run: 'bazel build //...',
  },
  make: { label: 'Make', files: 'Makefile GNUmakefile', weight: LAST_RESORT },
  docker: { label: 'Docker', files: 'Dockerfile', weight: LAST_RESORT / 2 },
};
