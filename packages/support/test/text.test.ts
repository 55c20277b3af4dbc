import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText, LineIndex, plural, truncate } from '../src/text/index.js';

describe('decodeText', () => {
  const text = 'name: café “x”\n';
  const utf16 = (value) => Buffer.from(value, 'utf16le');
  const utf32 = Buffer.from(Uint32Array.from([...`\uFEFF${text}`], (c) => c.codePointAt(0)).buffer);

  test.each([
    ['utf-8', Buffer.from(text)],
    ['utf-8', Buffer.from(`\uFEFF${text}`)],
    ['utf-16le', utf16(`\uFEFF${text}`)],
    ['utf-16le', utf16(text)],
    ['utf-16be', utf16(`\uFEFF${text}`).swap16()],
    ['utf-16be', utf16(text).swap16()],
    ['utf-32le', utf32],
    ['utf-32be', Buffer.from(utf32).swap32()],
    ['windows-1252', Buffer.from('name: caf\xe9 \x93x\x94\n', 'latin1')],
  ])('reads %s (%#)', (encoding, bytes) => {
    expect(decodeText(bytes)).toEqual({ text, encoding });
  });

  test('one stray byte leaves the rest of a UTF-8 file alone', () => {
    expect(decodeText(Buffer.concat([Buffer.from('日本'), Buffer.of(0xff)])).text).toBe(
      '日本\uFFFD',
    );
  });

  test('any bytes give text', () => {
    fc.assert(
      fc.property(fc.uint8Array(), (bytes) => typeof decodeText(bytes).text === 'string'),
      { seed: 1 },
    );
  });
});

test('LineIndex finds lines and columns', () => {
  const index = new LineIndex('ab\r\n\ncd\n');
  expect(index.lineCount).toBe(3);
  expect(index.positionAt(6)).toEqual({ line: 3, column: 2 });
  expect([1, 2, 3].map((line) => index.lineText(line))).toEqual(['ab', '', 'cd']);
  expect(new LineIndex('').lineCount).toBe(0);
});

test('counts and cuts read well', () => {
  expect([plural(1, 'file'), plural(1234567, 'file')]).toEqual(['1 file', '1,234,567 files']);
  expect(truncate('ab😀cd', 4)).toBe('ab…');
});
