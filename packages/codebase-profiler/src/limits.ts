/** A source file above this is a warning, and is not parsed. */
export const MAX_SOURCE_BYTES = 2 * 1024 * 1024;
/** The same for manifests, lock files and configuration. */
export const MAX_CONFIG_BYTES = 32 * 1024 * 1024;
export const MAX_BRACKET_DEPTH = 1000;
export const MAX_FOLDER_DEPTH = 100;
/** A parser process that is silent for this long is ended, and its files are retried one by one. */
export const PARSE_TIMEOUT_MS = 30_000;

export const LARGE_FILE_LINES = 500;

/** Nothing is a convention on the word of one file. */
export const MIN_CONVENTION_FILES = 2;
/** The share that makes a majority clear. */
export const CLEAR_MAJORITY = 0.6;
/** What `conform` enforces, and the guide words as "Do not". */
export const NEAR_UNANIMOUS = { share: 0.95, count: 5, files: 3 };

/** Together under the 2,000 words that the three files may hold; the dependency map has the rest. */
export const WORD_LIMITS = { guide: 400, profile: 1100 };
