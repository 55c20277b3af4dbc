import { strToU8, zipSync } from 'fflate';
import { Header } from 'tar/header';

/** Values are text, bytes, or `[content, fflate options]`. */
export function zip(files) {
  const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);
  const members = Object.entries(files).map(([name, value]) => [
    name,
    Array.isArray(value) ? [bytesOf(value[0]), value[1]] : bytesOf(value),
  ]);
  return Buffer.from(zipSync(Object.fromEntries(members)));
}

/** Each member is a tar header's fields, with its text as `content`. */
export function tar(members) {
  const blocks = members.flatMap(({ content = '', ...fields }) => {
    const body = Buffer.from(content);
    const header = new Header({ type: 'File', mode: 0o644, size: body.length, ...fields });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}
