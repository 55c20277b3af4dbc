import { writeFile } from 'node:fs/promises';
import { REFERENCE_PAGE, ruleReference } from './rule-reference.js';

await writeFile(REFERENCE_PAGE, await ruleReference());
