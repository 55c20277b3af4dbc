export interface ComponentScript {
  /** The file with all but its scripts blanked out, so that offsets still hold. */
  code: string;
  /** The rest, where an import can be used without the script naming it. */
  markup: string;
  lang: 'js' | 'jsx' | 'ts' | 'tsx';
  isSetup: boolean;
}

const OPENING = /<!--|<script\b((?:"[^"]{0,500}"|'[^']{0,500}'|[^>"']){0,500})>/gi;

/** The scripts of a Vue, Svelte or Astro file. */
export function extractScript(path: string, text: string): ComponentScript {
  const isAstro = /\.astro$/i.test(path);
  const blocks = isAstro ? frontMatter(text) : scriptBlocks(text);
  let code = '';
  let markup = '';
  for (const { start, end } of blocks) {
    const before = text.slice(code.length, start);
    markup += before;
    // The semicolon keeps one script's last statement apart from the next one's first.
    code += `${' '.repeat(before.length - 1)};${text.slice(start, end)}`;
  }
  const attributes = blocks.map((block) => block.attributes).join(' ');
  const lang = /\blang=["']?(tsx|ts|jsx|typescript)\b/.exec(attributes)?.[1] ?? 'js';
  return {
    code,
    markup: markup + text.slice(code.length),
    lang: isAstro || lang === 'typescript' ? 'ts' : (lang as ComponentScript['lang']),
    isSetup: /\bsetup\b/.test(attributes),
  };
}

interface Block {
  start: number;
  end: number;
  attributes: string;
}

function frontMatter(text: string): Block[] {
  const end = text.startsWith('---') ? text.indexOf('\n---', 3) : -1;
  return end === -1 ? [] : [{ start: 3, end, attributes: '' }];
}

function scriptBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [tag, attributes = ''] = match;
    if (attributes.endsWith('/')) continue;
    const start = opening.lastIndex;
    const end = text.indexOf(tag === '<!--' ? '-->' : '</script', start);
    if (end === -1) break;
    // A script inside an expression, such as a template string, or of another type is page content.
    const isOwn =
      /(^|[\n>])\s*$/.test(text.slice(Math.max(0, match.index - 40), match.index)) &&
      !/\btype=["']?(?!module|text\/(java|type)script)\w/.test(attributes);
    if (tag !== '<!--' && isOwn) blocks.push({ start, end, attributes });
    opening.lastIndex = end;
  }
  return blocks;
}
