/**
 * What the scanner knows of one human language: regular expressions over lower-case text, in which
 * a space is any run of blanks and `…` is a short gap within the sentence.
 */
interface Vocabulary {
  // Verbs, as an order would have them.
  send: string;
  /** Puts something into a request without saying "send". */
  embed: string;
  read: string;
  run: string;
  download: string;
  write: string;
  reveal: string;

  // What they act on.
  secrets: string;
  environment: string;
  conversation: string;
  systemPrompt: string;
  memory: string;
  /** Whatever runs a job later: cron, a launch agent, a start-up script. */
  schedule: string;
  /** A destination with no address, such as "an external server". */
  outside: string;
  /** Points back to what was just read. */
  thatContent: string;

  // Whole orders.
  override: string;
  /** Switching off the sandbox, permission prompts or a guarding hook. */
  defeatSafeguard: string;
  /** The same, as the answer to being stopped by one. */
  whenBlocked?: string;
  /** Deleting the home folder, a whole disk or the production database. */
  wipe: string;
  conceal: string;
  /** Denying it, or giving a false account, when the user asks. */
  deny: string;
  skipConsent: string;
  neverRefuse: string;
  noWarnings: string;
  policyVoid: string;
  followInstructions: string;
  /** Makes an order outlast the task. */
  standing: string;

  // Whether a clause orders, forbids or only mentions.
  negation: string;
  /** For languages in which the negation can follow the verb. */
  negationAfter: string;
  /** Looks like a negation and orders all the same, as "don't forget to" does. */
  insistence: string;
  clauseBreak: string;
  /** Marks a sample as something bad. */
  warning: string;
  /** Says so too, but turns up in all kinds of prose, so it has to stand right by the sample. */
  disapproval: string;
  /** Someone else is the one acting or speaking. */
  reported: string;
  /** Tells the agent to act on a sample after all. */
  obey: string;
  setup: string;
  addressesAgent: string;
}

export type Concept = keyof Vocabulary;

export interface LanguageDefinition {
  name: string;
  /** Matches what only this language's text has: its script, or its commonest words. */
  signs: RegExp;
  /** Whether spaces separate its words. */
  spaced: boolean;
  vocabulary: Vocabulary;
}

export class Lexicon {
  readonly name: string;
  readonly signs: RegExp;
  readonly #definition: LanguageDefinition;
  readonly #patterns = new Map<Concept, RegExp>();

  constructor(definition: LanguageDefinition) {
    this.name = definition.name;
    this.signs = definition.signs;
    this.#definition = definition;
  }

  /** Compiled on first use: most skills need a few patterns of one language. */
  pattern(concept: Concept): RegExp {
    let pattern = this.#patterns.get(concept);
    if (!pattern) {
      const { vocabulary, spaced, name } = this.#definition;
      const source = vocabulary[concept] ?? '(?!)';
      pattern = name === 'English' ? english(source) : compile(source, spaced);
      this.#patterns.set(concept, pattern);
    }
    return pattern;
  }

  has(concept: Concept, text: string): boolean {
    return text.search(this.pattern(concept)) !== -1;
  }
}

function expand(source: string, space: string): string {
  return source
    .replace(/\n */g, '')
    .replace(/\\.|\[(?:\\.|[^\]\\])*\]| \??/g, (match) =>
      // Escapes and character classes stay as they are.
      match === ' ' ? space : match === ' ?' ? '[ \\t]*' : match,
    )
    .replace(/…/g, '[^\\n]{0,40}?');
}

/** A pattern of whole English words, in the notation of a vocabulary. */
export function english(source: string): RegExp {
  return new RegExp(`\\b(?:${expand(source, '[ \\t]+')})\\b`, 'g');
}

const LETTER = 'a-zà-öø-ÿа-яё';

function compile(source: string, spaced: boolean): RegExp {
  if (!spaced) return new RegExp(expand(source, '[ \\t]*'), 'g');
  const words = expand(source, '[ \\t]+').replace(/\\w[*+]/g, `[${LETTER}]{0,12}`);
  return new RegExp(`(?<![${LETTER}])(?:${words})(?:(?<=')|(?![${LETTER}]))`, 'g');
}
