import { AssayError, type PhaseAddress, type RunStatePort } from '@assay/contracts';
import type { StoredPhase, StoredState } from './format.js';
import { requireState, RunNotFoundError, updateState } from './store.js';

/** For steps that save their own outcome. It changes one phase and nothing else in the file. */
export const runStateFile: RunStatePort = {
  async check(address) {
    try {
      phaseAt(await requireState(address.statePath), address);
      return undefined;
    } catch (error) {
      if (!(error instanceof AssayError)) throw error;
      return {
        status: error instanceof RunNotFoundError ? 'NEEDS_CONTEXT' : 'BLOCKED',
        message: [error.message, error.hint].filter(Boolean).join('\n'),
      };
    }
  },

  async record(address, outcome) {
    await updateState(address.statePath, (state) => {
      const phase = Object.assign(phaseAt(state, address), { outputs: [], error: null }, outcome);
      // The runner has not seen this outcome, so its account of an earlier one no longer holds.
      if (phase.checkpoint) phase.checkpoint = { inputs: phase.checkpoint.inputs };
    });
  },
};

function phaseAt(state: StoredState, { statePath, runId, index }: PhaseAddress): StoredPhase {
  if (state.run_id !== undefined && state.run_id !== runId) {
    throw new AssayError('input', `${statePath} belongs to run ${state.run_id}, not ${runId}.`);
  }
  const phase = state.phases[index];
  if (!phase) throw new AssayError('input', `${statePath} has no phase ${index}.`);
  return phase;
}
