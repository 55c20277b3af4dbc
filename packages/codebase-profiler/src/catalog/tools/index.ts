import type { Ecosystem } from '../languages.js';
import { cargo, go, maven, nuget } from './compiled.js';
import { npm } from './npm.js';
import { pypi } from './python.js';
import { composer, rubygems } from './scripting.js';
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
