import { AssayError } from '@assay/contracts';
import { sniffEncoding } from '@assay/support/text';

const START = '<!-- assay:profile:start -->';
const END = '<!-- assay:profile:end -->';

/** Markers count only alone on a line and outside code fences, so that a file may talk about them. */
function markerOffsets(text: string): { starts: number[]; ends: number[] } {
  const starts: number[] = [];
  const ends: number[] = [];
  let offset = 0;
  let fence: string | undefined;
  let fenced: (() => void)[] = [];
  for (const line of text.split('\n')) {
    const at = offset;
    const content = line.trim();
    const record = (): void => {
      if (content === START) starts.push(at + line.indexOf(START));
      if (content === END) ends.push(at + line.indexOf(END) + END.length);
    };
    if (fence === undefined) {
      fence = /^(`{3,}(?!.*`)|~{3,})/.exec(content)?.[0];
      record();
    } else if (content.startsWith(fence)) {
      [fence, fenced] = [undefined, []];
    } else {
      fenced.push(record);
    }
    offset += line.length + 1;
  }
  // A fence that never closes would otherwise hide the block, and each run would add another.
  for (const record of fenced) record();
  return { starts, ends };
}

export function withoutBlock(text: string): string {
  const {
    starts: [start],
    ends: [end],
  } = markerOffsets(text);
  return start === undefined || end === undefined ? text : text.slice(0, start) + text.slice(end);
}

/** The file with the guide between the markers. Every other byte stays as it is. */
export function withBlock(file: Buffer, guide: string, name: string): Buffer {
  const { encoding, markLength } = sniffEncoding(file);
  const isWide = encoding.startsWith('utf-16');
  if (encoding.startsWith('utf-32') || (isWide && file.length % 2 === 1)) {
    throw new AssayError(
      'input',
      `Cannot add the guide to ${name}: its encoding is not supported.`,
      { hint: 'Save it as UTF-8.' },
    );
  }
  const inFileOrder = (bytes: Buffer): Buffer =>
    encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes;
  // Latin-1 gives one character for each byte, so offsets hold whatever the bytes are.
  const body = file.subarray(markLength);
  const text = isWide ? inFileOrder(body).toString('utf16le') : body.toString('latin1');
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const encode = (added: string): Buffer =>
    inFileOrder(Buffer.from(added.replaceAll('\n', lineEnd), isWide ? 'utf16le' : 'utf8'));
  const block = `${START}\n\n${guide}\n${END}`;

  const { starts, ends } = markerOffsets(text);
  if (starts.length + ends.length === 0) {
    const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
    return Buffer.concat([file, encode(`${gap}${block}\n`)]);
  }
  const [start = Infinity] = starts;
  const [end = 0] = ends;
  if (starts.length > 1 || ends.length > 1 || end <= start) {
    throw new AssayError('input', `Cannot update ${name}: its markers do not form one block.`, {
      hint: `Keep one ${START} line, and one ${END} line below it.`,
    });
  }
  const byteOffset = (offset: number): number => markLength + offset * (isWide ? 2 : 1);
  return Buffer.concat([
    file.subarray(0, byteOffset(start)),
    encode(block),
    file.subarray(byteOffset(end)),
  ]);
}
