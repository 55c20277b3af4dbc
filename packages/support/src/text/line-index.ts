export interface Position {
  line: number;
  column: number;
}

/** Turns string offsets into lines and columns, both counted from 1. */
export class LineIndex {
  readonly #text: string;
  readonly #starts: number[] = [0];

  constructor(text: string) {
    this.#text = text;
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) {
      this.#starts.push(at + 1);
    }
  }

  /** A final line end does not start another line. */
  get lineCount(): number {
    return this.#starts.length - (this.#starts.at(-1) === this.#text.length ? 1 : 0);
  }

  positionAt(offset: number): Position {
    let low = 0;
    let high = this.#starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.startOf(middle + 1) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.startOf(low + 1) + 1 };
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.#text.length;
  }

  /** Without its line end. */
  lineText(line: number): string {
    const start = this.startOf(line);
    let end = this.startOf(line + 1);
    if (end > start && this.#text[end - 1] === '\n') end--;
    if (end > start && this.#text[end - 1] === '\r') end--;
    return this.#text.slice(start, end);
  }
}
