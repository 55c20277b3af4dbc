export const CATEGORIES = [
  'Core',
  'Data Layer',
  'State Management',
  'Authentication',
  'Validation',
  'UI',
  'Testing',
  'Dev/Build',
  'Utilities',
  'Other',
] as const;

export type Category = (typeof CATEGORIES)[number];

/**
 * For each category and purpose, the packages that serve it, separated by spaces. `*` is any text,
 * and the longest match wins. `name=a,b` gives the names by which code imports a package, where
 * they cannot be derived.
 */
export type PackageTable = Partial<Record<Category, Record<string, string>>>;
