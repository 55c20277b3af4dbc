import { LineIndex } from '@assay/support/text';
import { LITERAL_SQL } from '../../catalog/jobs.js';
import { languageOf, type Language } from '../../catalog/languages.js';
import { hashOf, lowerBound } from '../../collections.js';
import { MAX_BRACKET_DEPTH, MAX_SOURCE_BYTES } from '../../limits.js';
import type { Smell } from '../../model/source.js';
import { encodingNote, readStart, readText, unreadable } from '../read-text.js';
import { FactSheet, type ParseJob, type ParseResult } from './facts.js';
import type * as JavaScript from './javascript/read-module.js';
import { csharp } from './languages/csharp.js';
import { go } from './languages/go.js';
import { java } from './languages/java.js';
import { php } from './languages/php.js';
import { python } from './languages/python.js';
import { ruby } from './languages/ruby.js';
import { rust } from './languages/rust.js';
import { readTree, type FrontEnd } from './read-tree.js';
import { readTextSmells } from './text-smells.js';

const FRONT_ENDS: Partial<Record<Language, FrontEnd>> = {
  csharp,
  go,
  java,
  php,
  python,
  ruby,
  rust,
};

/** Qt keeps translations in `.ts` files, and Tiled its tile sets in `.tsx`. */
const XML = /^\s*<(\?xml\s|!DOCTYPE TS\b|TS\s+(version|language)=)/;
const SQL =
  /["'`]\s*(SELECT\s[^;]{1,300}?\bFROM|select\s[^;"'`]{1,300}?\bfrom\s+\S+\s+(where|join)|INSERT INTO|UPDATE \S{1,60}\s+SET|DELETE FROM)\s/g;
const DEPRECATED = /@[dD]eprecated\b|#\[deprecated|\/\/ Deprecated:|\[Obsolete\b/g;
const HEADER_LINES = 30;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|#|<!--|<\?php|"""|$)/;
const GENERATED_HEADER =
  /@generated\b|<auto-?generated|\b(file|code|class|module)\b.{0,20}\b(was|is|been) (auto(matically)?[- ]?)?generated\b|^\W*(code |file )?(auto(matically)?[- ]?)?generated (by|from|with|using|via|code|file|automatically)\b|^\W*auto[- ]?generated\W*$|generated\b.{0,80}\bdo not (edit|modify)|\bdo not (edit|modify)\b.{0,80}generated/i;
/** The banner of a library's distributed build: `/*! name v1.2.3`. */
const LIBRARY_BANNER =
  /^\s*\/\*[!*][^]{0,200}?\bv?\d+\.\d+\.\d+[^]{0,400}?(licen[sc]e|\(c\)|copyright)/i;

/** Kept, since even a module that is loaded takes a while to import. */
let javascript: Promise<typeof JavaScript> | undefined;

const loadJavaScript = (): Promise<typeof JavaScript> =>
  (javascript ??= import('./javascript/read-module.js'));

export async function parseSource(
  { path, source }: ParseJob,
  isOneOfMany = true,
): Promise<ParseResult> {
  try {
    const { text, isGarbled } =
      'text' in source
        ? { text: source.text, isGarbled: false }
        : readText(source.file, MAX_SOURCE_BYTES);
    const language = languageOf(path) ?? 'javascript';
    const lines = new LineIndex(text);
    if (XML.test(text)) return { excluded: 'data' };
    if (hasGeneratedHeader(text)) return { excluded: 'generated' };
    if (text.slice(0, 8000).includes('\0')) throw new Error('it is not text');
    if (mayNestDeeply(text) && bracketDepth(text) > MAX_BRACKET_DEPTH) throw new RangeError();
    if (/\.[cm]?js$/i.test(path)) {
      if (text.length > 1000 && text.length / lines.lineCount > 200)
        return { excluded: 'vendored' };
      if (
        lines.lineCount > 200 &&
        LIBRARY_BANNER.test(text.slice(0, 1000)) &&
        /define\.amd|\bjQuery\b/.test(text)
      )
        return { excluded: 'vendored' };
    }

    const sheet = new FactSheet(language, lines.lineCount);
    if (text.startsWith('#!/')) sheet.mark('script', 1);
    const frontEnd = FRONT_ENDS[language];
    if (frontEnd) await readTree(frontEnd, text, lines, sheet);
    else (await loadJavaScript()).readModule(path, text, lines, sheet, isOneOfMany);
    for (const { index } of text.matchAll(SQL))
      sheet.facts.uses.push([LITERAL_SQL, lines.positionAt(index).line]);
    markDeprecated(text, lines, sheet);
    readTextSmells(text, lines, sheet);
    for (const smell of sheet.facts.smells) smell.hashes = hashesOf(smell.line, lines);
    if (sheet.errorLine === undefined)
      return { facts: sheet.facts, warning: isGarbled ? encodingNote(path) : undefined };
    const message = `Read only part of ${path}: cannot parse line ${sheet.errorLine}.`;
    return { facts: sheet.facts, warning: { reason: 'syntax_error', path, message } };
  } catch (error) {
    if ('file' in source && XML.test(readStart(source.file))) return { excluded: 'data' };
    return { warning: unreadable(path, error) };
  }
}

/** The notice stands right above a member, or is one of its decorators. */
function markDeprecated(text: string, lines: LineIndex, sheet: FactSheet): void {
  if (!text.includes('eprecated') && !text.includes('[Obsolete')) return;
  const { members } = sheet.facts;
  const starts = members.map(({ line }) => line);
  for (const { index } of text.matchAll(DEPRECATED)) {
    const { line } = lines.positionAt(index);
    const member = members[lowerBound(starts, line)];
    if (member && member.line - line < HEADER_LINES) sheet.mark(`deprecated ${member.name}`, line);
  }
}

function hashesOf(line: number, lines: LineIndex): Smell['hashes'] {
  const code = (at: number): string => lines.lineText(at).slice(0, 300).replace(/\s/g, '');
  const own = code(line);
  return [hashOf(code(Math.max(1, line - 1)) + own + code(line + 1)), hashOf(own)];
}

function hasGeneratedHeader(text: string): boolean {
  const start = text.slice(0, 4000);
  if (!/generated/i.test(start)) return false;
  const lines = start.split('\n', HEADER_LINES);
  const firstCode = lines.findIndex((line) => !COMMENT_LINE.test(line));
  return lines
    .slice(0, firstCode === -1 ? undefined : firstCode)
    .some((line) => GENERATED_HEADER.test(line));
}

/** To count the opening brackets is several times as quick as to follow them. */
function mayNestDeeply(text: string): boolean {
  let count = 0;
  for (const bracket of text.length > MAX_BRACKET_DEPTH ? '([{' : '')
    for (let at = text.indexOf(bracket); at !== -1; at = text.indexOf(bracket, at + 1)) count++;
  return count > MAX_BRACKET_DEPTH;
}

function bracketDepth(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    // ( [ { and then ) ] }
    if (code === 40 || code === 91 || code === 123) deepest = Math.max(deepest, ++depth);
    else if ((code === 41 || code === 93 || code === 125) && depth > 0) depth--;
  }
  return deepest;
}
