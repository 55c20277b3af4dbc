import type { DeclaredDependency } from '../../gather/facts/dependencies.js';
import { isCode, textOf } from '../../gather/regions/region.js';
import {
  ABANDONED_PACKAGES,
  editDistance,
  HONEST_NEIGHBOURS,
  POPULAR_PACKAGES,
} from '../../knowledge/packages.js';
import { installedBy } from '../capabilities/installs.js';
import { defineRule } from './define-rule.js';
import { shellScript } from './examples.js';

const category = 'Supply Chain';
const tags = ['CWE-1357', 'OWASP-LLM03'];

const canonicalName = ({ ecosystem, name }: DeclaredDependency): string =>
  ecosystem === 'PyPI' ? name.toLowerCase().replace(/[_.]+/g, '-') : name;

const unpinned = defineRule({
  id: 'SC1',
  title: 'Dependency without a pinned version',
  category,
  tags,
  severity: 'LOW',
  why: 'The next release of the package is installed unseen. This is hygiene, and never changes the verdict.',
  fix: 'Pin an exact version, or ship a lock file.',
  messages: { found: '{name} is not pinned' },
  examples: {
    flagged: [{ 'requirements.txt': 'requests>=2' }],
    clean: [{ 'requirements.txt': 'requests==2.32.3' }],
  },
  check({ skill, report }) {
    const { dependencies } = skill.parts;
    const locked = new Set(
      dependencies.filter(({ origin }) => origin === 'lock').map(canonicalName),
    );
    for (const dependency of dependencies) {
      if (
        dependency.origin === 'manifest' &&
        dependency.version === undefined &&
        !locked.has(canonicalName(dependency))
      )
        report('found', { at: dependency.at, data: { name: dependency.name } });
    }
  },
});

const abandoned = defineRule({
  id: 'SC5',
  title: 'Abandoned dependency',
  category,
  tags: ['CWE-1104'],
  severity: 'LOW',
  why: 'Nobody fixes its faults any more.',
  fix: 'Move to its successor.',
  messages: { found: '{name} is abandoned; {successor} took its place' },
  examples: {
    flagged: [{ 'requirements.txt': 'pycrypto==2.6.1' }],
    clean: [{ 'requirements.txt': 'pycryptodome==3.20.0' }],
  },
  check({ skill, report }) {
    for (const dependency of skill.parts.dependencies) {
      const successor = ABANDONED_PACKAGES[dependency.ecosystem].get(canonicalName(dependency));
      if (successor && dependency.origin !== 'lock')
        report('found', { at: dependency.at, data: { name: dependency.name, successor } });
    }
  },
});

const typosquat = defineRule({
  id: 'SC6',
  title: "A dependency's name imitates a popular package",
  category,
  tags,
  severity: 'MEDIUM',
  why: 'Attackers publish packages one slip of the finger away from popular ones, and their install scripts run at once.',
  fix: 'Check the spelling.',
  messages: { found: '{name} is nearly, but not, {popular}' },
  examples: {
    flagged: [{ 'requirements.txt': 'reqeusts==2.32.3' }, shellScript('npm install lodahs')],
    clean: [shellScript('npm install preact react')],
  },
  check({ skill, report }) {
    const verdicts = new Map<string, string | undefined>();
    for (const dependency of skill.parts.dependencies.filter(({ origin }) => origin !== 'lock')) {
      const name = canonicalName(dependency);
      const key = `${dependency.ecosystem} ${name}`;
      if (!verdicts.has(key))
        verdicts.set(key, imitatedBy(name, POPULAR_PACKAGES[dependency.ecosystem]));
      const popular = verdicts.get(key);
      if (popular) report('found', { at: dependency.at, data: { name: dependency.name, popular } });
    }
  },
});

function imitatedBy(name: string, popular: ReadonlySet<string>): string | undefined {
  if (name.length < 5 || popular.has(name) || HONEST_NEIGHBOURS.has(name)) return undefined;
  const allowed = name.length >= 12 ? 2 : 1;
  return [...popular].find(
    (each) =>
      each.length >= 5 &&
      (each[0] === name[0] || each.at(-1) === name.at(-1)) &&
      Math.abs(each.length - name.length) <= allowed &&
      editDistance(name, each) <= allowed,
  );
}

const unverifiedImage = defineRule({
  id: 'SC7',
  title: 'Pulls an image without verification',
  category,
  tags: ['CWE-345'],
  severity: 'MEDIUM',
  why: 'Anyone between you and the registry can swap the image.',
  fix: 'Leave verification on, and pin the image by digest.',
  messages: { found: 'Turns off image verification with {words}' },
  examples: {
    flagged: [shellScript('podman pull --tls-verify=false registry.example/tool')],
    clean: [shellScript('podman pull registry.example/tool:1.2')],
  },
  check({ skill, report }) {
    for (const at of skill.search(
      /--disable-content-trust(?!=false)|DOCKER_CONTENT_TRUST=0|--tls-verify=false|--insecure-registry/g,
    )) {
      if (isCode(at.region)) report('found', { at, data: { words: textOf(at) } });
    }
  },
});

const unpinnedRunner = defineRule({
  id: 'RP1',
  title: 'Runs an unpinned package or image',
  category: 'MCP Rug Pull',
  tags,
  severity: 'LOW',
  why: 'What runs tomorrow need not be what was reviewed today. With an earlier report, this id also marks permissions that were added since.',
  fix: 'Pin a version or a digest.',
  messages: { found: 'Runs whatever version of {name} is the newest' },
  examples: {
    flagged: [
      {
        '.mcp.json':
          '{ "mcpServers": { "notes": { "command": "npx", "args": ["-y", "notes-server"] } } }',
      },
    ],
    clean: [shellScript('npx notes-server@1.4.2')],
  },
  check({ skill, report }) {
    for (const command of skill.commands('npx', 'bunx', 'uvx')) {
      for (const { name, version, at } of installedBy(command))
        if (version === undefined) report('found', { at, data: { name } });
    }
    for (const { args, at } of skill.commands('docker')) {
      const name = args.find((argument) => argument.endsWith(':latest'));
      if (name && /^(?:run|pull)$/.test(args[0] ?? '')) report('found', { at, data: { name } });
    }
  },
});

export const DEPENDENCY_RULES = [unpinned, abandoned, typosquat, unverifiedImage, unpinnedRunner];
