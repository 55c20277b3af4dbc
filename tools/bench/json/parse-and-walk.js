// The baseline: what one would write without Assay. It counts types per path in a trie, and does
// less than `--deep`: no lines, missing keys, duplicates or precision.
import { readFileSync } from 'node:fs';

const newNode = () => ({ types: {}, fields: new Map(), items: undefined });

function walk(value, node) {
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  node.types[type] = (node.types[type] ?? 0) + 1;
  if (type === 'array') for (const item of value) walk(item, (node.items ??= newNode()));
  if (type !== 'object') return;
  for (const key in value) {
    let field = node.fields.get(key);
    if (!field) node.fields.set(key, (field = newNode()));
    walk(value[key], field);
  }
}

const path = process.argv[2];
const text = readFileSync(path, 'utf8');
const root = newNode();
if (path.endsWith('.jsonl'))
  for (const line of text.trimEnd().split('\n')) walk(JSON.parse(line), root);
else walk(JSON.parse(text), root);
process.stdout.write(JSON.stringify(root.types));
