import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';

/** Writes `dist/schemas/<name>.json`. Unknown fields are allowed, since later releases add some. */
export async function writeJsonSchemas(schemas: Record<string, z.ZodType>): Promise<void> {
  const folder = join('dist', 'schemas');
  await mkdir(folder, { recursive: true });
  for (const [name, schema] of Object.entries(schemas)) {
    const json = JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), null, 2);
    await writeFile(join(folder, `${name}.json`), `${json}\n`);
  }
}
