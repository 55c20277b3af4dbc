import { execSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { beforeAll, expect, test } from 'vitest';

const cwd = fileURLToPath(new URL('../..', import.meta.url));

// With no project graph the rule skips itself and passes, which is the failure that this guards against.
beforeAll(() => execSync('npx nx show projects', { cwd, stdio: 'ignore' }) ?? undefined);

test.each([
  ['packages/skill-scanner', '@assay/json-analyzer', ['@nx/enforce-module-boundaries']],
  ['packages/contracts', '@assay/support/text', ['@nx/enforce-module-boundaries']],
  ['packages/contracts', 'node:fs', ['no-restricted-imports']],
  ['packages/skill-scanner', '../../json-analyzer/src/index.js', ['@nx/enforce-module-boundaries']],
  ['packages/skill-scanner', '@assay/contracts', []],
])('%s importing %s', async (project, module, expected) => {
  const eslint = new ESLint({ cwd, overrideConfig: tseslint.configs.disableTypeChecked });
  const [{ messages }] = await eslint.lintText(`export * from '${module}';\n`, {
    filePath: `${project}/src/index.ts`,
  });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(expected);
});
