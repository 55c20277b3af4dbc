import type { Command } from 'commander';
import type { Io } from '../../io.js';
import { jsonCommand } from './json.js';
import { pipelineCommand } from './pipeline.js';

export const jsonCommands = (io: Io): Command[] => [jsonCommand(io), pipelineCommand(io)];
