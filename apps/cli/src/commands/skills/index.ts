import type { Command } from 'commander';
import type { Io } from '../../io.js';

export const skillCommands: (io: Io) => Command[] = () => [];
