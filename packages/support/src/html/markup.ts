import { terminalText } from '../report/index.js';

/** HTML that this folder wrote. Anything else that reaches a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

// `##[` is a command to a CI runner that sees the page on stdout.
const SPECIAL = /[&<>"']|#(?=#\[)|[^ -~]/gu;

/** Safe between tags and in a quoted attribute. Characters that hide or reorder text are spelt out. */
function escape(text: string): string {
  return text.replace(SPECIAL, (character) =>
    character >= ' ' && character <= '~'
      ? `&#${character.charCodeAt(0)};`
      : terminalText(character),
  );
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return content === false || content === undefined ? '' : escape(String(content));
}

/** Not named `html`, because Prettier would then put white space into the templates. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((done, part, index) => done + sourceOf(values[index - 1]) + part));
}

/** One element around content, or nothing when there is no content. */
export function optional(tag: string, className: string, content: Content): Markup {
  const inner = markup`${content}`;
  return inner.source === '' ? inner : markup`<${tag} class="${className}">${inner}</${tag}>`;
}
