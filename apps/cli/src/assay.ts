#!/usr/bin/env node
// Also built as CommonJS, which Node starts sooner. A hook waits for that after every edit.
import { createRequire } from 'node:module';
import type * as QuickGuard from './quick-guard.js';
import type * as QuickStart from './quick-start.js';

async function start(words: string[]): Promise<void> {
  const line = words.join(' ');
  const load = createRequire(import.meta.url);
  const { isAnswered, input } = /^guard(?: --allow \w\S*)*$/.test(line)
    ? await (load('./quick-guard.cjs') as typeof QuickGuard).quickGuard()
    : line === 'conform --hook'
      ? await (load('./quick-start.cjs') as typeof QuickStart).startQuickConform()
      : {};
  if (!isAnswered) await (await import('./main.js')).main(words, input);
}

void start(process.argv.slice(2));
