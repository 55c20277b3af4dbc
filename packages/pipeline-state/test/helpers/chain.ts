import files from 'node:fs/promises';
import { join } from 'node:path';
import { definePipeline, listRuns, resumeRun, runStateFile, startRun } from '../../src/index.js';

/** Each step extends the file of the one before, in two writes, and saves its own phase too. */
const chain = definePipeline({
  id: 'chain',
  steps: ['a', 'b', 'c'].map((id, index, ids) => ({
    id,
    creates: [id],
    inputs: () => ({ files: index > 0 ? [ids[index - 1]] : [] }),
    async run({ root, folder, statePath, runId }) {
      const earlier = index > 0 ? await files.readFile(join(folder, ids[index - 1])) : '';
      await files.writeFile(join(folder, id), earlier);
      await files.appendFile(join(folder, id), id);
      await runStateFile.record({ statePath, runId, index }, { status: 'completed', outputs: [] });
      await files.appendFile(join(root, 'log'), id);
      return { status: id === 'b' ? 'DONE_WITH_CONCERNS' : 'DONE', outputs: [{ id }] };
    },
  })),
});

export async function startOrResume(root) {
  const hasBegun = (await listRuns(root)).length > 0;
  return (hasBegun ? resumeRun : startRun)(chain, { root, runId: 'r' });
}
