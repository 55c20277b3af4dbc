import type { Command } from 'commander';
import type { Io } from '../../io.js';
import { conformCommand } from './conform.js';
import { profileCommand } from './profile.js';

export const codebaseCommands = (io: Io): Command[] => [profileCommand(io), conformCommand(io)];
