import { spawnSync } from 'node:child_process';

export interface Cost {
  wallSeconds: number;
  cpuSeconds: number;
  /** Only for Node programs. */
  peakMegabytes: number;
}

// Linux carries a parent's peak over to its child's `maxRSS`, so there the kernel's own figure is read.
const REPORT_PEAK = `
  import { existsSync, readFileSync } from 'node:fs';
  process.on('exit', () => {
    const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
    console.error('peak', /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
  });`;

export function node(...args: string[]): string[] {
  return [
    process.execPath,
    '--import',
    `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`,
    ...args,
  ];
}

/** A whole process, start-up included. The shell's `times` gives the CPU time of any program. */
export function measure(command: string[], stdin = '/dev/null'): Cost {
  const script = 'input=$1; shift; "$@" <"$input" >/dev/null && times';
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync('sh', ['-c', script, 'sh', stdin, ...command], {
    encoding: 'utf8',
  });
  const wallSeconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr}`);
  const cpuSeconds = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, seconds]) => sum + Number(minutes) * 60 + Number(seconds),
    0,
  );
  return {
    wallSeconds,
    cpuSeconds,
    peakMegabytes: (Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024) / 1e6,
  };
}

/** The sides take turns, so that a change in the machine's load falls on all of them. */
export function medians(commands: string[][], rounds: number): Cost[] {
  const results = Array.from({ length: rounds }, () => commands.map((command) => measure(command)));
  return commands.map((_, side) => {
    const median = (field: keyof Cost): number =>
      results.map((round) => round[side]?.[field] ?? NaN).sort((a, b) => a - b)[rounds >> 1] ?? NaN;
    return {
      wallSeconds: median('wallSeconds'),
      cpuSeconds: median('cpuSeconds'),
      peakMegabytes: median('peakMegabytes'),
    };
  });
}
