const MB = 1024 * 1024;

/** Each of these is stated in docs/json.md. */
export const LIMITS = {
  /** Objects and arrays inside one another. Low enough that walking the paths may recurse. */
  depth: 1000,
  /** One key or one number. A string value may be any length. */
  tokenBytes: MB,
  paths: 20_000,
  /** Keys of maps that are open at one time, remembered to find duplicates. */
  mapKeys: 1_000_000,
  mapKeyBytes: 24 * MB,
  /** The protocol lists every top-level key, so that list alone grows with the input. */
  topLevelKeys: 2_000_000,
  topLevelKeyBytes: 128 * MB,
  /** How far into the input JSON Lines is recognised without being asked for. */
  layoutBytes: 4 * MB,
  /** One value that is built in memory for a schema to validate. */
  validatedBytes: 256 * MB,
  /** Schema violations that are listed. All are counted. */
  violations: 1000,
} as const;

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;
