// Scans skills in a run that can be resumed, then asks what shape their manifests have.
// Usage: node examples/compose/vet-skills.js <state folder> <skill>...
import { readdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { analyzeJson } from '@assay/json-analyzer';
import { definePipeline, listRuns, resumeRun, startRun } from '@assay/pipeline-state';
import { scan } from '@assay/skill-scanner';

const [root = '.assay', ...skills] = process.argv.slice(2);

async function filesOf(folder) {
  const names = await readdir(folder, { recursive: true });
  return names.sort().map((name) => resolve(folder, name));
}

const pipeline = definePipeline({
  id: 'vet-skills',
  steps: [
    {
      id: 'scan',
      async inputs() {
        const files = (await Promise.all(skills.map(filesOf))).flat();
        return { files, values: files };
      },
      creates: ['manifests.jsonl'],
      async run({ folder }) {
        const reports = await Promise.all(skills.map((skill) => scan(skill)));
        const lines = reports.map(({ manifest }) => `${JSON.stringify(manifest)}\n`);
        await writeFile(join(folder, 'manifests.jsonl'), lines);
        const verdicts = reports.map(
          ({ skill, risk_assessment }) => `${skill.name} is ${risk_assessment.recommendation}`,
        );
        return { status: 'DONE', message: verdicts.join(', ') };
      },
    },
    {
      id: 'analyze',
      async run({ folder }) {
        const { input, paths } = await analyzeJson(join(folder, 'manifests.jsonl'));
        return { status: 'DONE', message: `${input.records} manifests, ${paths.length} paths` };
      },
    },
  ],
});

const hasRunBefore = (await listRuns(root, pipeline)).length > 0;
const { status } = await (hasRunBefore ? resumeRun : startRun)(pipeline, {
  root,
  onProgress({ type, stepId, message }) {
    if (type === 'step-ended') console.log(`${stepId}: ${message}`);
    if (type === 'step-kept') console.log(`${stepId} (kept): ${message}`);
  },
});
process.exitCode = status === 'DONE' ? 0 : 2;
