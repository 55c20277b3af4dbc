import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Options } from 'tsup';

export type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

/** A package may be built in several steps, which share one file. */
const notices = new Set<string>();

/** Writes the licence of every outside package that has code in the bundle. */
export const thirdPartyNotices: EsbuildPlugin = {
  name: 'third-party-notices',
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(async ({ metafile }) => {
      const folders = Object.values(metafile?.outputs ?? {})
        .flatMap(({ inputs }) => Object.keys(inputs))
        .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
      if (folders.length === 0) return;
      for (const folder of new Set(folders)) notices.add(await noticeOf(folder));
      await mkdir('dist', { recursive: true });
      await writeFile(join('dist', 'THIRD-PARTY-NOTICES.txt'), joinNotices([...notices].sort()));
    });
  },
};

async function noticeOf(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(
    await readFile(join(folder, 'package.json'), 'utf8'),
  ) as { name: string; version: string; license?: string };
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  if (texts.length === 0 && !license) throw new Error(`${name} is inlined but names no licence.`);
  const text = texts.join('\n').trim() || `Licensed under ${license}. It ships no licence file.`;
  return `${name} ${version}\n\n${text}`;
}

export function joinNotices(notices: readonly string[]): string {
  return `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
