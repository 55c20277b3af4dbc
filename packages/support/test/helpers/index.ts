import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { onTestFinished } from 'vitest';

/** A real folder with these files, removed when the current test ends. */
export function temporaryFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'assay-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

let validateSarif;

/** Empty for a log that the SARIF 2.1.0 schema accepts. */
export function sarifErrors(log) {
  if (!validateSarif) {
    const schema = new URL('../fixtures/sarif-2.1.0-rtm.5.json', import.meta.url);
    const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true }));
    validateSarif = ajv.compile(JSON.parse(readFileSync(schema, 'utf8')));
  }
  return validateSarif(log) ? [] : validateSarif.errors;
}
