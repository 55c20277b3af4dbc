#!/usr/bin/env node
import { leaveGrammarsUnoptimised } from './engine-flags.js';
import { processIo } from './io.js';
import { run } from './run.js';

leaveGrammarsUnoptimised();
await run(process.argv.slice(2), processIo());
