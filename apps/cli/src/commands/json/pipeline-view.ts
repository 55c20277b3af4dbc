import type { PhaseView, RunEvent, RunView } from '@assay/pipeline-state';
import { palette, terminalText, type Palette } from '@assay/support/report';
import type { Io } from '../../io.js';

const TONES: Record<PhaseView['status'], keyof Palette> = {
  pending: 'dim',
  running: 'cyan',
  interrupted: 'yellow',
  completed: 'green',
  completed_with_concerns: 'yellow',
  blocked: 'red',
};

const REASONS = {
  unfinished: '',
  'input-changed': ' (redone: its input changed)',
  'output-gone': ' (redone: its output was gone)',
};

/** Prints each step as it ends, so that the output of a killed run shows how far it came. */
export function printProgress(io: Io): (event: RunEvent) => void {
  const style = palette(io.color);
  let remark = '';
  return (event) => {
    if (event.type === 'run-opened') io.stdout.write(heading(event, style));
    else if (event.type === 'step-started') remark = REASONS[event.reason];
    else {
      io.stdout.write(phaseLine(event, event.type === 'step-kept' ? ' (kept)' : remark, style));
      (event.status === 'blocked' ? io.stderr : io.stdout).write(safeLines(event.message, '  '));
    }
  };
}

export function renderRun(run: RunView, color: boolean): string {
  const style = palette(color);
  const facts = { Pipeline: run.pipeline, Started: run.startedAt, Completed: run.completedAt };
  const canGoOn = run.status === 'interrupted' || run.status === 'blocked';
  return [
    heading(run, style),
    `Status: ${style[TONES[run.status]](run.status)}${canGoOn ? ' (it can be resumed)' : ''}\n`,
    ...Object.entries(facts).map(([label, fact]) =>
      fact ? `${label}: ${terminalText(fact)}\n` : '',
    ),
    '\n',
    ...run.phases.map((phase) => phaseLine(phase, '', style) + safeLines(phase.message, '  ')),
  ].join('');
}

export function safeLines(text: string | undefined, indent = ''): string {
  return (text?.split('\n') ?? []).map((line) => `${indent}${terminalText(line)}\n`).join('');
}

function heading({ runId, folder }: Pick<RunView, 'runId' | 'folder'>, style: Palette): string {
  return `${style.bold(`Run ${runId}`)} ${style.dim(`in ${terminalText(folder)}`)}\n`;
}

function phaseLine(
  { stepId, status }: Pick<PhaseView, 'stepId' | 'status'>,
  remark: string,
  style: Palette,
): string {
  return `${terminalText(stepId)}: ${style[TONES[status]](status)}${style.dim(remark)}\n`;
}
