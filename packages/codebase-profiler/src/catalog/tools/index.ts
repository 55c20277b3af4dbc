import type { Ecosystem } from '../languages.js';
import { cargo } from './cargo.js';
import { composer } from './composer.js';
import { go } from './go.js';
import { maven } from './maven.js';
import { npm } from './npm.js';
import { nuget } from './nuget.js';
import { pypi } from './pypi.js';
import { rubygems } from './rubygems.js';
import type { ToolTable } from './tool.js';

export const TOOLS: Record<Ecosystem, ToolTable> = {
  npm,
  pypi,
  cargo,
  go,
  maven,
  nuget,
  rubygems,
  composer,
};
