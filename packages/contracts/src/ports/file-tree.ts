/** Paths are relative to the tree's root, with forward slashes. Folders are not entries. */
export type TreeEntry =
  | { kind: 'file'; path: string; size: number; executable: boolean }
  /** Never followed. `escapes` is true when it leads, through any further links, out of the tree. */
  | { kind: 'link'; path: string; target: string; escapes: boolean }
  /** A device, a pipe, an encrypted member, a folder that cannot be listed. */
  | { kind: 'unreadable'; path: string; reason: string };

/** Read-only files, so that a folder, an archive and files in memory run through the same code. */
export interface FileTree {
  /** Sorted by path. */
  readonly entries: readonly TreeEntry[];
  read(path: string): Promise<Uint8Array>;
}
