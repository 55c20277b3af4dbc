#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { processIo } from './io.js';
import { run } from './run.js';

// Without it V8 optimises each grammar in the background, and exit waits seconds for that.
setFlagsFromString('--liftoff-only');

await run(process.argv.slice(2), processIo());
