// Controls, direction overrides and characters with no shape. Joiners and variation selectors
// stay, because emoji and several scripts need them.
const UNPRINTABLE =
  /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\u00AD\u061C\u180E\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E007F}]/gu;

/** One line that cannot move the cursor, change colour or hide anything. */
export function terminalText(text: string): string {
  return text
    .replace(UNPRINTABLE, (character) => {
      if (character === '\t') return '  ';
      if (character === '\n') return '\\n';
      return `\\u{${(character.codePointAt(0) ?? 0).toString(16).toUpperCase()}}`;
    })
    .replace(/^(\s*):(?=:)|#(?=#\[)/g, '$&\\'); // CI runners obey `::command::` and `##[command]`.
}

/** One line that stays text in a Markdown paragraph, heading, list item or table cell. */
export function markdownText(text: string): string {
  return terminalText(text)
    .replace(/[\\`*_[\]<>|~&#@$]|:(?=\/\/)|(?<=\bwww)\./gi, '\\$&')
    .replace(/^(\s*\d*)([-+=.)])/, '$1\\$2');
}

/** A code span. In a table cell, pass `inTable`, since a pipe ends the cell even inside code. */
export function markdownCode(text: string, { inTable = false } = {}): string {
  const line = terminalText(text);
  const content = inTable ? line.replace(/\\?\|/g, '\\|') : line;
  const ticks = '`'.repeat(longestBacktickRun(content) + 1);
  const padding = content === '' || /^[` ]|[` ]$/.test(content) ? ' ' : '';
  return `${ticks}${padding}${content}${padding}${ticks}`;
}

/** A fenced block that its content cannot close. */
export function markdownFence(text: string, language = 'text'): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return [fence + language, ...text.split(/\r?\n/).map(terminalText), fence].join('\n');
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
