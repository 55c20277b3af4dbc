import { words } from '../collections.js';
import { extensionOf } from '../paths.js';

export type Ecosystem =
  'npm' | 'pypi' | 'cargo' | 'go' | 'maven' | 'nuget' | 'rubygems' | 'composer';

interface LanguageEntry {
  label: string;
  ecosystem: Ecosystem;
  extensions: string;
}

export const LANGUAGES = {
  typescript: { label: 'TypeScript', ecosystem: 'npm', extensions: '.ts .tsx .mts .cts' },
  // Component files count as TypeScript when their script says so.
  javascript: {
    label: 'JavaScript',
    ecosystem: 'npm',
    extensions: '.js .jsx .mjs .cjs .vue .svelte .astro',
  },
  python: { label: 'Python', ecosystem: 'pypi', extensions: '.py' },
  rust: { label: 'Rust', ecosystem: 'cargo', extensions: '.rs' },
  go: { label: 'Go', ecosystem: 'go', extensions: '.go' },
  java: { label: 'Java', ecosystem: 'maven', extensions: '.java' },
  csharp: { label: 'C#', ecosystem: 'nuget', extensions: '.cs' },
  ruby: { label: 'Ruby', ecosystem: 'rubygems', extensions: '.rb' },
  php: { label: 'PHP', ecosystem: 'composer', extensions: '.php' },
} satisfies Record<string, LanguageEntry>;

export type Language = keyof typeof LANGUAGES;

/** Counted, so that a Swift app with two Python scripts is not called a Python project. */
const UNREAD_LANGUAGES = {
  c: '.c',
  'c++': '.cc .cpp .cxx',
  clojure: '.clj .cljs',
  dart: '.dart',
  elixir: '.ex',
  erlang: '.erl',
  'f#': '.fs',
  groovy: '.groovy',
  haskell: '.hs',
  julia: '.jl',
  kotlin: '.kt',
  lua: '.lua',
  'objective-c': '.m .mm',
  ocaml: '.ml',
  perl: '.pm',
  r: '.r',
  scala: '.scala',
  swift: '.swift',
  'visual basic': '.vb',
  zig: '.zig',
};

function byExtension<Name extends string>(
  entries: [Name, string][],
): (path: string) => Name | undefined {
  const names = new Map(
    entries.flatMap(([name, list]) => words(list).map((extension) => [extension, name] as const)),
  );
  return (path) => names.get(extensionOf(path).toLowerCase());
}

export const languageOf = byExtension(
  Object.entries(LANGUAGES).map(([name, { extensions }]) => [name as Language, extensions]),
);
export const unreadLanguageOf = byExtension(Object.entries(UNREAD_LANGUAGES));

export function isComponentFile(path: string): boolean {
  return /\.(vue|svelte|astro)$/i.test(path);
}

export function languageLabel(name: string): string {
  return Object.hasOwn(LANGUAGES, name) ? LANGUAGES[name as Language].label : name;
}
