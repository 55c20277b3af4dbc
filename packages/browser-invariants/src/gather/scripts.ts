import type { CDPSession } from 'playwright-core';
import type { V8CoverageEntry } from '../model/coverage.js';
import type { RanFunction } from '../model/trial.js';

const LONGEST_FUNCTION = 2000;

interface ScriptText {
  source: string;
  /** Where it starts in its document, counted from 0. Not 0 for an inline script. */
  startLine: number;
  startColumn: number;
}

export interface CoveredScript extends ScriptText {
  url: string;
  functions: (V8CoverageEntry['functions'][number] & { functionName: string })[];
}

/** The scripts that a page has loaded. */
export class Scripts {
  readonly #byId = new Map<string, { hash: string; startLine: number; startColumn: number }>();
  readonly #byUrl = new Map<string, { scriptId: string; sourceMapURL?: string }>();
  /** By hash, so that a reload does not fetch them again. */
  readonly #sources = new Map<string, string>();

  constructor(private readonly session: CDPSession) {
    session.on('Debugger.scriptParsed', (script) => {
      const { scriptId, url, hash, startLine, startColumn, sourceMapURL } = script;
      if (!url) return;
      this.#byId.set(scriptId, { hash, startLine, startColumn });
      this.#byUrl.set(url, { scriptId, sourceMapURL });
    });
  }

  async read(scriptId: string): Promise<ScriptText> {
    const { hash = '', startLine = 0, startColumn = 0 } = this.#byId.get(scriptId) ?? {};
    // The source is gone if the script was garbage-collected along with its frame.
    const source =
      this.#sources.get(hash) ??
      (await this.session.send('Debugger.getScriptSource', { scriptId }).then(
        ({ scriptSource }) => scriptSource,
        () => '',
      ));
    if (hash && source) this.#sources.set(hash, source);
    return { source, startLine, startColumn };
  }

  sourceMapOf(url: string): string | undefined {
    return this.#byUrl.get(url)?.sourceMapURL || undefined;
  }

  async textOf(url: string): Promise<string | undefined> {
    const script = this.#byUrl.get(url);
    return script && (await this.read(script.scriptId)).source;
  }
}

export function ranFunctions(script: CoveredScript): RanFunction[] {
  const { url, source, functions, startLine, startColumn } = script;
  const ran = functions
    .flatMap(({ functionName, ranges: [whole, ...parts] }) =>
      whole?.count ? [{ functionName, parts, ...whole }] : [],
    )
    .sort((a, b) => a.startOffset - b.startOffset);
  let [line, lineStart] = [startLine + 1, -startColumn];
  let nextBreak = source.indexOf('\n');
  return ran.map(({ functionName, parts, startOffset, endOffset }) => {
    for (; nextBreak >= 0 && nextBreak < startOffset; line++) {
      lineStart = nextBreak + 1;
      nextBreak = source.indexOf('\n', lineStart);
    }
    const skipped = parts.filter(({ count }) => count === 0);
    const skippedLength = skipped.reduce((sum, part) => sum + part.endOffset - part.startOffset, 0);
    return {
      name: functionName,
      text: source.slice(startOffset, Math.min(endOffset, startOffset + LONGEST_FUNCTION)),
      at: { url, line, column: startOffset - lineStart + 1 },
      skipped: skipped.map((part) => part.startOffset),
      skippedShare: skippedLength / (endOffset - startOffset),
    };
  });
}
