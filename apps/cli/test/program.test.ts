import { expect, test } from 'vitest';
import { createProgram } from '../src/program.js';
import { clearStatus, showCount, showStatus } from '../src/status-line.js';
import { assay } from './helpers/cli.js';

test('--version prints the version alone', async () => {
  expect(await assay(['--version'])).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
    stderr: '',
  });
});

test('bad usage is exit 2, on stderr', async () => {
  expect(await assay(['--no-such-flag'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('--no-such-flag'),
  });
});

const pathsBelow = (command, path = []) => [
  path.join(' '),
  ...command.commands.flatMap((child) => pathsBelow(child, [...path, child.name()])),
];

/** The real parser, with nothing to do after it. */
function parserAlone() {
  const program = createProgram({ stdout: { write() {} }, stderr: { write() {} } });
  const disarm = (command) =>
    command.commands.length > 0 ? command.commands.forEach(disarm) : command.action(() => {});
  disarm(program);
  return program;
}

test.each(pathsBelow(parserAlone()))(
  'assay %s --help ends with examples that parse',
  async (path) => {
    const { stdout } = await assay([...path.split(' ').filter(Boolean), '--help']);
    const examples = [...stdout.matchAll(/^ {2}assay (.+?) +# /gm)].map(([, words]) => words);
    expect(examples.filter((words) => words.startsWith(path))).not.toEqual([]);
    for (const words of examples.filter((each) => !each.startsWith('help'))) {
      expect(() => parserAlone().parse(words.split(' '), { from: 'user' }), words).not.toThrow();
    }
  },
);

function progressOn(stream, env, show) {
  const written = [];
  show({ stderr: { ...stream, write: (text) => written.push(text) }, env });
  return written.map((text) => text.replace('\r\x1b[K', ''));
}

test('progress is one line that fits, is drawn when it changes, and goes at the end', () => {
  const lines = progressOn({ isTTY: true, columns: 40 }, {}, (io) => {
    clearStatus(io);
    showStatus(io, 'x'.repeat(100));
    for (const done of [1, 1, 2]) showCount(io, done, 2, 'files');
  });
  expect(lines).toEqual([`${'x'.repeat(38)}…`, `${'█'.repeat(12)}${'░'.repeat(12)} 1/2 files`, '']);
});

test.each([
  [{ isTTY: false }, {}],
  [{ isTTY: true }, { TERM: 'dumb' }],
])('there is no progress on %o with %o', (stream, env) => {
  expect(progressOn(stream, env, (io) => showStatus(io, 'Reading'))).toEqual([]);
});
