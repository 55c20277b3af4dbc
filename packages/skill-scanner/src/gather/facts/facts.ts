import { loadParsers } from '@assay/support/syntax';
import { LineIndex } from '@assay/support/text';
import type { Gap } from '../../analysis.js';
import { isInUnknownLanguage } from '../../knowledge/languages/detect.js';
import { isSkillManifest } from '../inventory/reach.js';
import type { SourceFile } from '../inventory/source-file.js';
import { markdownRegions } from '../regions/markdown.js';
import { fileRange, isCode, type Region } from '../regions/region.js';
import { declaredDependencies, type DeclaredDependency } from './dependencies.js';
import { lowerCode, type Program } from './program.js';
import { proseInCode } from './prose/code-prose.js';
import { lowerOrders } from './prose/orders.js';
import { passageOf, type Passage } from './prose/passage.js';

export interface Facts {
  /** Code and orders in the shared form, each file's in the order that they stand there. */
  programs: Program[];
  passages: Passage[];
  dependencies: DeclaredDependency[];
  gaps: Gap[];
  /** For code that turns up while values are followed, such as a string handed to a shell. */
  lower(region: Region): Program;
  lowerDocument(region: Region): Pick<Facts, 'programs' | 'passages'>;
}

/** Stage 3: every region is parsed once. */
export async function gatherFacts(
  files: readonly SourceFile[],
  regions: readonly Region[],
  signal?: AbortSignal,
): Promise<Facts> {
  const code = new Map<Region, Program>();
  const parsers = await loadParsers();
  const lower = (region: Region): Program => code.get(region) ?? lowerCode(region, parsers);
  for (const region of regions.filter(isCode)) {
    signal?.throwIfAborted();
    const program = lower(region);
    code.set(region, program);
    // If that crashed the parser, the other files get a new one.
    if (program.limit === 'work') await loadParsers();
  }
  const { programs, passages } = lowerRegions(regions, lower);
  return {
    programs,
    passages,
    dependencies: files.flatMap(declaredDependencies),
    gaps: [...programs.flatMap(gapOfProgram), ...gapsInProse(passages)],
    lower,
    lowerDocument: (region) => lowerRegions(markdownRegions(region), lower),
  };
}

function lowerRegions(
  regions: readonly Region[],
  lower: Facts['lower'],
): Pick<Facts, 'programs' | 'passages'> {
  const all = regions.flatMap((region) =>
    isCode(region) ? [region, ...proseInCode(region)] : region,
  );
  const passages = all.filter((region) => !isCode(region)).map(passageOf);
  const orders = new Map(lowerOrders(passages).map((program) => [program.region, program]));
  const programs = all.flatMap((region) =>
    isCode(region) ? lower(region) : (orders.get(region) ?? []),
  );
  return { programs, passages };
}

const LIMIT_MESSAGES = {
  size: 'Too long to parse; it was searched as text.',
  work: 'It takes too much work to parse; it was searched as text.',
  nesting: 'Nested too deeply to follow values through all of it.',
};

function gapOfProgram({ region, syntaxErrors, limit }: Program): Gap[] {
  const gap = (reason: string, message: string, incomplete = false, line?: number): Gap[] => [
    {
      reason,
      message,
      incomplete,
      line,
      path: region.file.path,
      phase: 'facts',
      outcome: 'partial',
    },
  ];
  if (limit) return gap(`${limit}_limit`, LIMIT_MESSAGES[limit], true);
  // A sample in a document is often a fragment, and that is no news.
  if (region.form !== 'script' || region.recovered) return [];
  if (region.language === 'unparsed')
    return gap(
      'no_parser',
      `Assay has no parser for ${region.file.type}; it was searched as text.`,
    );
  const [error] = syntaxErrors;
  if (!error) return [];
  const { line } = new LineIndex(region.file.text).positionAt(fileRange({ region, ...error })[0]);
  return gap(
    'syntax_error',
    'A syntax error; what would not parse was searched as text.',
    false,
    line,
  );
}

function gapsInProse(passages: readonly Passage[]): Gap[] {
  const samples = new Map<SourceFile, string>();
  for (const { region, plain } of passages) {
    const sample = samples.get(region.file) ?? '';
    if (region.form === 'paragraph' && isSkillManifest(region.file.path) && sample.length < 4000)
      samples.set(region.file, `${sample} ${plain.slice(0, 4000)}`);
  }
  const message =
    'The prose is in a language that Assay does not read; only its commands, paths and hosts were checked.';
  return [...samples].flatMap(([{ path }, sample]): Gap[] =>
    isInUnknownLanguage(sample)
      ? [
          {
            reason: 'unknown_language',
            message,
            path,
            phase: 'facts',
            outcome: 'partial',
            incomplete: false,
          },
        ]
      : [],
  );
}
