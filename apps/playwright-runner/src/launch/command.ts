import { spawn, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const KEPT_OUTPUT = 1500;
const GRACE_MS = 3000;

export interface CommandOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export interface RunningCommand {
  /** Its exit code; null when a signal ended it or it could not start. */
  exited: Promise<number | null>;
  /** The end of what it printed. */
  output(): string;
  /** Ends it and all that it started. */
  stop(): Promise<void>;
}

/** Runs a user's shell command in a process group of its own. */
export function startCommand(command: string, { cwd, env }: CommandOptions): RunningCommand {
  const onWindows = process.platform === 'win32';
  // Its input stays open, because some development servers stop when it closes.
  const child = spawn(command, { cwd, env, shell: true, detached: !onWindows });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream
      .setEncoding('utf8')
      .on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
  }
  const exited = new Promise<number | null>((resolve) => {
    child.on('exit', resolve).on('error', () => resolve(null));
  });

  const signal = (name: NodeJS.Signals): void => {
    if (child.pid === undefined) return;
    try {
      if (onWindows) spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
      else process.kill(-child.pid, name);
    } catch {
      // The whole group has ended already.
    }
  };
  const kill = (): void => signal('SIGKILL');
  process.once('exit', kill);

  return {
    exited,
    output: () => output.trim(),
    async stop() {
      signal('SIGTERM');
      await Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })]);
      kill();
      process.off('exit', kill);
      for (const stream of child.stdio) stream?.destroy();
    },
  };
}
