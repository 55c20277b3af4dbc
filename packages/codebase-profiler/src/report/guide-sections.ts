import { plural } from '@assay/support/text';
import { languageLabel } from '../catalog/languages.js';
import { CODE_PATTERNS, type StyleTopic } from '../catalog/patterns.js';
import { USUAL_NAMING } from '../catalog/usual-naming.js';
import { rankGroups } from '../collections.js';
import { adviceFor, RULES } from '../judge/rules.js';
import { isNearUnanimous } from '../judge/votes.js';
import type { Findings, Teaching, Topic } from '../model/findings.js';
import type { Statement } from '../model/guide.js';
import { UNKNOWN, type Evidence } from '../model/profile.js';
import { folderOf } from '../paths.js';
import { choiceLines, directionLines, helperLines, kindLines, wayLines } from './lesson-lines.js';
import { landmarkLine } from './landmark-lines.js';
import { commandLines, stackLines } from './stack-lines.js';
import { capitalise, code, isKnown, listSome, tally } from './words.js';

const STYLE_LABELS: Record<StyleTopic, string> = {
  errorHandling: 'Errors',
  asyncPattern: 'Async',
  stateManagement: 'State',
  apiPattern: 'API',
  dependencyInjection: 'Injection',
};
const NAMED: [Topic, string][] = [
  ['naming.files', 'Files'],
  ['naming.componentFiles', 'Component files'],
  ['naming.functions', 'Functions'],
  ['naming.variables', 'Variables'],
  ['naming.classes', 'Types'],
  ['naming.constants', 'Constants'],
  ['naming.testFunctions', 'Tests'],
];
const PROHIBITIONS: Partial<Record<`${Topic} ${string}`, string>> = {
  'imports.style esm': 'use `require()`',
  'imports.style cjs': 'use `import` syntax',
  'style.language typescript': 'add JavaScript files',
  'style.exports named': 'use `export default`',
  'style.async async-await': 'chain `.then()`',
  'style.components script-setup': 'write components without `<script setup>`',
  'style.injection constructor-injection': 'inject into fields',
  'style.annotations annotated': 'leave out return types',
};
/** What the lines of an ecosystem lose when it is not the main one. */
const SECOND_PLACE = 12;

interface Section {
  heading: string;
  lines: Statement[];
  note?: string;
}

type Teacher = (teaching: Teaching) => Statement[];

export function guideSections(findings: Findings): Section[] {
  const { stack, teachings } = findings;
  if (!stack) return [];
  const each = (...teachers: Teacher[]): Statement[] =>
    teachings.flatMap((teaching, place) => {
      const label = teachings.length > 1 ? `${languageLabel(teaching.language)}: ` : '';
      return teachers
        .flatMap((teach) => teach(teaching))
        .map(({ claim, text, worth, ...rest }) => ({
          claim: `${teaching.ecosystem} ${claim}`,
          text: place > 0 ? label + text : text,
          worth: worth - (place > 0 ? SECOND_PLACE : 0),
          ...rest,
        }));
    });
  return [
    { heading: 'Commands', lines: commandLines(findings), note: 'Read from the project, not run.' },
    { heading: 'Language & Stack', lines: stackLines(stack, findings) },
    { heading: 'Naming Conventions', lines: each(namingLines) },
    { heading: 'Import Style', lines: each(importLines, directionLines) },
    {
      heading: 'Directory Structure',
      lines: [...each(kindLines, structureLines), ...findings.landmarks.map(landmarkLine)],
    },
    { heading: 'Code Patterns', lines: each(wayLines, helperLines, patternLines) },
    {
      heading: 'Things to Avoid',
      lines: [...projectWarnings(findings), ...each(choiceLines, prohibitionLines)],
    },
  ];
}

function exampleFile({ files: [first = ''] }: Evidence): string {
  return code(first.replace(/:\d+$/, ''));
}

/** Only what the language does not settle. */
function namingLines({ patterns: { votes }, ecosystem, language }: Teaching): Statement[] {
  const lines = NAMED.flatMap(([topic, label]): Statement[] => {
    const result = votes.get(topic);
    if (!isKnown(result) || USUAL_NAMING[ecosystem][topic] === result.value) return [];
    const isFile = topic === 'naming.files' || topic === 'naming.componentFiles';
    const text = `${label}: \`${result.value}\` (${tally(result)}, e.g. ${isFile ? exampleFile(result) : code(result.example ?? '')})`;
    return [{ claim: `${topic} ${result.value}`, text, worth: isFile ? 66 : 36 }];
  });
  const usual = {
    claim: 'usual naming',
    text: `As is usual in ${languageLabel(language)}`,
    worth: 1,
  };
  return lines.length > 0 || votes.size === 0 ? lines : [usual];
}

function importLines({ patterns: { votes, aliases, claims } }: Teaching): Statement[] {
  const mappings = aliases
    .slice(0, 3)
    .map(
      ({ prefix, targets }) =>
        `${code(prefix)} is ${targets.length > 1 ? 'set by each package' : targets[0] === prefix ? 'that folder, from anywhere' : code(targets[0] ?? '')}`,
    );
  const { barrelExports } = claims.imports;
  const habits = (['imports.paths', 'imports.extensions', 'imports.builtins'] as const).flatMap(
    (topic) => {
      const result = votes.get(topic);
      const advice =
        isKnown(result) &&
        (topic === 'imports.paths' || isNearUnanimous(result)) &&
        result.value !== 'none' &&
        adviceFor(topic, result.value);
      return advice
        ? [
            {
              claim: `${topic} ${result.value}`,
              text: `${capitalise(advice)} (${tally(result)})`,
              worth: isNearUnanimous(result) ? 58 : 25,
            },
          ]
        : [];
    },
  );
  return [
    ...mappings.map((text) => ({ claim: text, text, worth: 60 })),
    ...habits,
    ...(barrelExports.value === 'true'
      ? [
          {
            claim: 'barrels',
            text: `Barrel files re-export their folder, e.g. ${exampleFile(barrelExports)}`,
            worth: 20,
          },
        ]
      : []),
  ];
}

function structureLines({ patterns: { votes, claims }, inlineTests }: Teaching): Statement[] {
  const { sourceDir, testDir, configDir } = claims.structure;
  const suffix = votes.get('tests.suffix');
  const where =
    votes.get('tests.location')?.value === 'beside'
      ? 'beside the code'
      : isKnown(testDir) &&
        testDir.value !== sourceDir.value &&
        `under ${code(`${testDir.value}/`)}`;
  const named =
    isKnown(suffix) &&
    `named ${code(suffix.value.includes('*') ? suffix.value : `*${suffix.value}`)}`;
  const tests = `Tests are ${[where, named].filter(Boolean).join(', ')}`;
  const line = (claim: string, worth: number, example?: string): Statement => ({
    claim,
    text: example ? `${claim}: copy ${example}` : claim,
    worth,
  });
  return [
    (where || named) && line(tests, 76, exampleFile(isKnown(suffix) ? suffix : testDir)),
    inlineTests[1] && line('Unit tests are inside the source file', 76, code(inlineTests[0] ?? '')),
    isKnown(sourceDir) &&
      sourceDir.value !== '.' &&
      line(`Most code is in ${code(`${sourceDir.value}/`)}`, 15),
    isKnown(configDir) && line(`Configuration is in ${code(`${configDir.value}/`)}`, 30),
  ].filter((entry) => typeof entry === 'object');
}

function patternLines({ patterns: { claims } }: Teaching): Statement[] {
  return (Object.keys(STYLE_LABELS) as StyleTopic[]).flatMap((topic) => {
    const { value, count = 0, files, alternatives = {} } = claims.codeStyle[topic];
    const patternOf = (wanted: string): (typeof CODE_PATTERNS)[StyleTopic][number] | undefined =>
      CODE_PATTERNS[topic].find((pattern) => pattern.value === wanted);
    const pattern = patternOf(value);
    if (!pattern || value === UNKNOWN || pattern.isUsual) return [];
    const others = Object.entries(alternatives).flatMap(([other, votes]) => {
      const { phrase, isUsual } = patternOf(other) ?? {};
      return phrase && !isUsual && (votes > 1 || topic === 'apiPattern')
        ? [`${phrase} (${votes})`]
        : [];
    });
    const also = others.length > 0 ? `; also ${others.slice(0, 2).join(', ')}` : '';
    const text = `${STYLE_LABELS[topic]}: ${pattern.phrase} (${plural(count, 'file')}, e.g. ${code(files[0] ?? '')})${also}`;
    return [
      { claim: `${topic} ${value}`, text, worth: also || topic === 'stateManagement' ? 68 : 40 },
    ];
  });
}

function prohibitionLines({ patterns: { votes } }: Teaching): Statement[] {
  return (Object.keys(RULES) as Topic[]).flatMap((topic) => {
    const result = votes.get(topic);
    const prohibition = isNearUnanimous(result) && PROHIBITIONS[`${topic} ${result.value}`];
    const worth = /cjs|named|setup|annotated/.test(result?.value ?? '') ? 56 : 28;
    return prohibition ? [{ claim: prohibition, text: `Do not ${prohibition}`, worth }] : [];
  });
}

function projectWarnings({ generated, cycles, stack, antiPatterns }: Findings): Statement[] {
  // Names a folder where all of its source is generated.
  const written = new Set(stack?.scope.sources.map(({ path }) => folderOf(path)));
  const places = rankGroups(generated, folderOf).flatMap(([folder, paths]) =>
    paths.length > 1 && !written.has(folder) ? [`${folder}/`] : paths,
  );
  const folders = places.slice(0, 50).filter((place) => place.endsWith('/'));
  const outermost = places.filter(
    (place) => !folders.some((other) => other !== place && place.startsWith(other)),
  );
  const [only, second] = stack?.scope.packages ?? [];
  const standsAlone =
    !second &&
    only?.manifests.some(({ ships }) => ships === 'library') &&
    only.dependencies.every(({ scope }) => scope !== 'runtime');
  const [cycle] = cycles;
  const largest = antiPatterns.find(({ kind }) => kind === 'large-file');
  return [
    outermost.length > 0 && {
      claim: 'generated',
      text: `Do not edit generated files: ${listSome(
        outermost.map((place) => code(place)),
        3,
      )}`,
      worth: 78,
    },
    standsAlone && {
      claim: 'no dependencies',
      text: 'Add no runtime dependency: this library has none',
      worth: 70,
    },
    cycle && {
      claim: 'cycles',
      text: `Take care with load order: some files import in a cycle, e.g. through ${code(cycle.path[0]?.file ?? '')}`,
      worth: 22,
    },
    largest && {
      claim: 'large files',
      text: `Put new code in new files rather than in large ones such as ${code(largest.file)}`,
      worth: 14,
    },
  ].filter((line) => typeof line === 'object');
}
