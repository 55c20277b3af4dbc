import { join } from 'node:path';
import { sarifErrors, temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { scan } from '../../src/index.js';
import { createGraph, graph } from '../../src/langgraph/index.js';
import { zip } from '../helpers/archives.js';
import { blockedSkill, manifest, safeSkill } from '../helpers/skills.js';

test('invoke gives the result of scan, under the keys of SkillSpector', async () => {
  const folder = temporaryFolder(blockedSkill());
  const { issues, risk_assessment: risk } = await scan(folder, { llm: false });
  const state = await graph.invoke({
    input_path: folder,
    output_format: 'markdown',
    use_llm: false,
  });
  expect(state).toMatchObject({
    skill_path: folder,
    components: ['SKILL.md', 'scripts/run.sh'],
    manifest: { name: 'backup' },
    has_executable_scripts: true,
    findings: issues,
    filtered_findings: issues,
    risk_score: risk.score,
    risk_recommendation: 'DO_NOT_INSTALL',
    report_body: expect.stringMatching(/^# backup/),
  });
  expect(state).not.toHaveProperty('run');
  expect(sarifErrors(state.sarif_report)).toEqual([]);
});

test('stream yields each node in turn, and no setting', async () => {
  const updates = [];
  const own = createGraph({ env: { OPENAI_API_KEY: 'canary' } });
  for await (const update of await own.stream({ zip_bytes: zip(safeSkill()) }))
    updates.push(update);
  expect(updates.flatMap(Object.keys)).toEqual([
    'resolve_input',
    'build_context',
    'analyzers',
    'meta_analyzer',
    'report',
  ]);
  expect(JSON.stringify(updates)).not.toContain('canary');
});

test('an earlier manifest is compared, and a baseline applies', async () => {
  const root = temporaryFolder({
    's/SKILL.md': manifest('notes', 'Summarise.', 'allowed-tools: Read Write\n'),
    'b.yaml': 'version: 2\nrules: [{id: RP1, reason: Agreed}]',
  });
  const state = await graph.invoke({
    skill_path: join(root, 's'),
    use_llm: false,
    previous_manifest: { allowed_tools: ['Read'] },
    baseline: join(root, 'b.yaml'),
  });
  expect(state).toMatchObject({
    risk_recommendation: 'SAFE',
    suppressed_findings: [{ finding: { id: 'RP1' }, reason: 'Agreed' }],
  });
  await expect(graph.invoke({ use_llm: false })).rejects.toThrow('needs input_path');
});
