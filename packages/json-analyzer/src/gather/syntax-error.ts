import { AssayError } from '@assay/contracts';
import { terminalText } from '@assay/support/report';
import { likelyCause } from './likely-cause.js';
import type { Expectation } from './scan/scanner.js';
import { CONTEXT_BYTES, type Window } from './scan/window.js';

const EXCERPT_BEFORE = 60;
const EXCERPT_AFTER = 30;

const EXPECTED: Record<Expectation, string> = {
  end: 'nothing more after the value',
  key: 'a key in double quotes',
  colon: '":" after the key',
  value: 'a value',
  element: 'a value',
  digit: 'a digit',
  string: 'the rest of a string',
  'comma-or-brace': '"," or "}"',
  'comma-or-bracket': '"," or "]"',
};

// The value of a key that names a credential, a password in a URL, or a long run like a token.
const SECRET =
  /(?<=(?:pass(?:word|wd)?|secret|token|key|authorization|credentials?)["']?\s?:\s?["'])[^"'\n]+|(?<=:\/\/[^\s:/"]+:)[^\s@/"]+(?=@)|(?<![\w+-])(?=[\w+-]*\d)(?=[\w+-]*[a-z])[\w+-]{24,}/gi;

interface Details {
  line: number;
  column: number;
  /** Two lines: the text around the error with secrets masked, and a caret below it. */
  excerpt: string;
  likelyCause: string | undefined;
}

/** The input is not JSON. */
export class JsonSyntaxError extends AssayError {
  override readonly name = 'JsonSyntaxError';
  readonly line: number;
  readonly column: number;
  readonly excerpt: string;
  readonly likelyCause: string | undefined;

  constructor(message: string, details: Details) {
    const hint = details.likelyCause && `Likely cause: ${details.likelyCause}`;
    super('input', `${message}\n${details.excerpt}`, { hint });
    this.line = details.line;
    this.column = details.column;
    this.excerpt = details.excerpt;
    this.likelyCause = details.likelyCause;
  }
}

interface Stop {
  name: string;
  window: Window;
  offset: number;
  expectation: Expectation;
  isJsonLines: boolean;
}

export function syntaxError(stop: Stop): JsonSyntaxError {
  const { name, window, offset, expectation, isJsonLines } = stop;
  const { line, column } = window.positionOf(offset);
  const before = window.bytes.toString('utf8', Math.max(0, offset - CONTEXT_BYTES), offset);
  const after = window.bytes.toString('utf8', offset, Math.min(window.end, offset + CONTEXT_BYTES));

  const masked = (before + after).replace(SECRET, (secret) => '*'.repeat(secret.length));
  const shown = { before: masked.slice(0, before.length), after: masked.slice(before.length) };
  const format = isJsonLines ? 'JSON Lines' : 'JSON';
  return new JsonSyntaxError(
    `${name} is not valid ${format} at line ${line}, column ${column}: ` +
      `expected ${EXPECTED[expectation]}, found ${describeFound(shown.after)}.`,
    {
      line,
      column,
      excerpt: excerpt(line, shown.before, shown.after),
      likelyCause: likelyCause({ before, after, expectation, isJsonLines }),
    },
  );
}

function describeFound(after: string): string {
  if (after === '') return 'the end of the input';
  if (/^\r?\n/.test(after)) return 'the end of the line';
  const [token = ''] = /^[a-z]{1,20}|^\\[!-~]|^[!-~]/i.exec(after) ?? [];
  if (token !== '') return token === '"' ? `'"'` : `"${token}"`;
  return `U+${(after.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

function excerpt(line: number, before: string, after: string): string {
  const left = [...before.slice(before.lastIndexOf('\n') + 1)];
  const right = [...after.replace(/\r?\n[^]*/, '')];
  const head = terminalText(
    (left.length > EXCERPT_BEFORE ? '…' : '') + left.slice(-EXCERPT_BEFORE).join(''),
  );
  const tail = terminalText(
    right.slice(0, EXCERPT_AFTER).join('') + (right.length > EXCERPT_AFTER ? '…' : ''),
  );
  const gutter = ' '.repeat(String(line).length);
  return `  ${line} | ${head}${tail}\n  ${gutter} | ${' '.repeat([...head].length)}^`;
}
