/** What every long-running library call accepts. */
export interface RunOptions<Progress> {
  signal?: AbortSignal;
  onProgress?: (event: Progress) => void;
}
