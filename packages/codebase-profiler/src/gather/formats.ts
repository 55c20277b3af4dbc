// Parsers for data formats, and accessors that take any shape: a manifest may hold anything.
import { LineIndex } from '@assay/support/text';
import { parseXml as parseXmlDocument, XmlElement } from '@rgrove/parse-xml';
import { FAILSAFE_SCHEMA, loadAll, Type } from 'js-yaml';
import { parse as parseJsonc, printParseErrorCode, type ParseError } from 'jsonc-parser';

export { parse as parseToml } from 'smol-toml';

/** Allows comments and trailing commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
    if (!errors[0]) return value;
    const { line } = new LineIndex(text).positionAt(errors[0].offset);
    throw new Error(`invalid JSON at line ${line} (${printParseErrorCode(errors[0].error)})`);
  }
}

/** Every scalar stays text, so that a version `1.10` is not the number 1.1. Any tag is passed over. */
const TEXT_SCHEMA = FAILSAFE_SCHEMA.extend(
  (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
);
const MAX_YAML_VALUES = 1_000_000;

/** The last document of the file. */
export function parseYaml(text: string): unknown {
  const document = loadAll(text, null, { json: true, schema: TEXT_SCHEMA }).at(-1);
  // Aliases can make a small file stand for a vast or endless tree.
  const values = [document];
  for (const value of values) {
    if (typeof value === 'object' && value !== null)
      for (const inner of Object.values(value)) values.push(inner);
    if (values.length > MAX_YAML_VALUES) throw new Error('its aliases expand too far');
  }
  return document;
}

export function parseXml(text: string): XmlElement | undefined {
  return parseXmlDocument(text.trimStart(), { ignoreUndefinedEntities: true }).root ?? undefined;
}

/** Sections of keys; an indented line continues the value above it. */
export function parseIni(text: string): Record<string, Record<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let key = '';
  for (const line of text.split('\n')) {
    if (/^\s*([#;]|$)/.test(line)) continue;
    const heading = /^\[(.+)\]/.exec(line)?.[1];
    if (heading) {
      sections.set(heading, (section = new Map<string, string>()));
    } else if (/^\s/.test(line)) {
      section.set(key, `${section.get(key) ?? ''}\n${line.trim()}`);
    } else {
      const [name = '', ...value] = line.split('=');
      section.set((key = name.trim()), value.join('=').trim());
    }
  }
  return Object.fromEntries([...sections].map(([name, keys]) => [name, Object.fromEntries(keys)]));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce(
    (inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  );
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = at(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}

export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const found = at(value, ...keys);
  return isRecord(found) ? Object.entries(found) : [];
}

/** A lone value counts as a list of one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = at(value, ...keys);
  return Array.isArray(found) ? found : found === undefined ? [] : [found];
}

export function textsAt(value: unknown, ...keys: string[]): string[] {
  return listAt(value, ...keys).filter((item) => typeof item === 'string');
}

/** Every string in a value, at any depth. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The elements at a path of names below `parent`; `*` is any name. */
export function elementsAt(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return names.reduce(
    (elements, name) =>
      elements.flatMap(({ children }) =>
        children.filter(
          (child): child is XmlElement =>
            child instanceof XmlElement && (name === '*' || child.name === name),
        ),
      ),
    parent ? [parent] : [],
  );
}

export function elementText(
  parent: XmlElement | undefined,
  ...names: string[]
): string | undefined {
  return elementsAt(parent, ...names)[0]?.text.trim();
}
