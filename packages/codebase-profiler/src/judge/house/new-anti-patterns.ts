// The anti-patterns that `profile` lists, where a change brings them in.
import { rankGroups, uniqueBy } from '../../collections.js';
import { LARGE_FILE_LINES } from '../../limits.js';
import type { Smell } from '../../model/source.js';
import { folderOf, nameOf } from '../../paths.js';
import { fileNameOf } from '../observations.js';
import { isDebatable, smellsOf } from '../smells.js';
import { asOthersDo, type Breach, type Change } from './change.js';
import { makesSampleData } from './kinds.js';

/** Where more of the files than this have loose types, the project has accepted them. */
const ACCEPTED_SHARE = 0.25;
const RARE_SHARE = 0.02;
const MIN_CALLERS = 2;
const FILE_STYLES = ['camelCase', 'PascalCase', 'snake_case', 'kebab-case'];

const ADVICE: Record<Smell['detail'], string> = {
  credential: 'A credential is written into the code: read it from the settings',
  'service-address': "A service's address is written into the code: read it from the settings",
  port: 'A port is written into the code: read it from the settings',
  'swallowed-error':
    'An error is caught and dropped: handle it, pass it on, or say why not in a comment',
  'web-address':
    'An address is written into the code, as hardly any is here: read it from the settings',
  'silenced-error':
    'An error is turned into an empty result, as hardly any is here: log it, or pass it on',
  'bare-except': 'Catching everything also catches Ctrl-C and exit: name the exceptions',
  'discarded-error': 'An error is discarded: check it',
  'unwrapped-io': '`unwrap` panics when this input or output fails: pass the error on',
  'uncaught-promise': 'Nothing catches this promise: await it, or add `.catch()`',
  'uncaught-route': 'Express 4 leaves the request hanging if this handler rejects: catch the error',
  'unchecked-file': 'Type checks are switched off here: correct the types instead',
  any: '`any` switches type checks off: give it a type, or use `unknown`',
  'untyped-parameter': 'A parameter has no type: give it one',
};

export function holdAntiPatterns(change: Change): Breach[] {
  if (change.source.area !== 'product') return [];
  return [
    ...newSmells(change),
    ...newLargeFile(change),
    ...oddFileName(change),
    ...uncheckedErrors(change),
  ];
}

function newSmells({ source, before, precedents }: Change): Breach[] {
  const old = before ? smellsOf(before) : [];
  const take = (smell: Smell, isSame: (other: Smell) => boolean): boolean => {
    const index = old.findIndex((other) => other.detail === smell.detail && isSame(other));
    return index !== -1 && old.splice(index, 1).length > 0;
  };
  // Each old smell excuses one: first where it still stands, then moved, then on an edited line.
  const added = smellsOf(source)
    .filter((smell) => !take(smell, ({ hashes }) => hashes?.[0] === smell.hashes?.[0]))
    .filter((smell) => !take(smell, ({ hashes }) => hashes?.[1] === smell.hashes?.[1]))
    .filter((smell) => !take(smell, () => true));
  const place = source.owner?.folder;
  const isAccepted = ({ kind }: Smell): boolean =>
    kind === 'missing-types' &&
    precedents.files('is', `smell ${kind}`, place).length >
      Math.max(1, precedents.files('is', 'language typescript', place).length * ACCEPTED_SHARE);
  const hasPrecedent = ({ detail }: Smell): boolean => {
    const files = precedents.files('is', `smell ${detail}`);
    const isCommon = files.length > Math.max(1, precedents.files('is', 'code').length * RARE_SHARE);
    return isCommon || precedents.directlyIn(files, folderOf(source.path)).length > 0;
  };
  // A folder of clients for other people's services holds their addresses.
  const isAmongClients = ({ detail }: Smell): boolean =>
    detail === 'service-address' &&
    precedents.directlyIn(precedents.files('is', `smell ${detail}`), folderOf(source.path))
      .length >= 2;
  return uniqueBy(added, ({ line, detail }) => `${line} ${detail}`)
    .filter(
      (smell) =>
        !isAccepted(smell) &&
        !(smell.kind === 'hardcoded-config' && makesSampleData(source.path)) &&
        !isAmongClients(smell) &&
        !(isDebatable(smell) && hasPrecedent(smell)),
    )
    .map(({ kind, detail, line }) => ({
      ruleId: `anti-patterns.${kind}`,
      line,
      subject: detail,
      message: `${ADVICE[detail]}.`,
    }));
}

function newLargeFile({ source, before, precedents }: Change): Breach[] {
  if (source.lines <= LARGE_FILE_LINES || (before?.lines ?? 0) > LARGE_FILE_LINES) return [];
  // Where large files are common, one that creeps over the line is no news.
  const share = precedents.files('is', 'large').length / precedents.files('is', 'code').length;
  const isCreeping = source.lines - (before?.lines ?? 0) < LARGE_FILE_LINES / 5;
  if (share > (isCreeping ? 0.01 : ACCEPTED_SHARE)) return [];
  const message = `This file now has ${source.lines} lines, over the ${LARGE_FILE_LINES} of a large one: split it by job.`;
  return [
    {
      ruleId: 'anti-patterns.large-file',
      line: LARGE_FILE_LINES + 1,
      subject: nameOf(source.path),
      message,
    },
  ];
}

/** A new file in another style than all of its folder, whatever the rest of the project does. */
function oddFileName({ source, before, precedents }: Change): Breach[] {
  const name = fileNameOf(source);
  if (before || !name) return [];
  const folder = folderOf(source.path);
  const styled = FILE_STYLES.flatMap((style) =>
    precedents
      .directlyIn(precedents.files('style', `${name.topic} ${style}`), folder)
      .map((id) => ({ id, style })),
  );
  const [[style, group] = ['', []], other] = rankGroups(styled, (file) => file.style);
  if (other || group.length < 3 || name.fits.includes(style)) return [];
  const files = group.map(({ id }) => id);
  const evidence = precedents.evidence(style, {
    files,
    total: files.length,
    trait: 'is',
    key: 'code',
  });
  const message = `\`${name.subject}\`: name it in \`${style}\`${asOthersDo(evidence, 'neighbour')}`;
  return [
    {
      ruleId: 'anti-patterns.inconsistent-naming',
      line: 1,
      subject: name.subject,
      message,
      evidence,
    },
  ];
}

/** In Go: `_` in the place where the other callers of a function take `err`. */
function uncheckedErrors({ source, before, precedents }: Change): Breach[] {
  const old = new Set(before?.uses.map(([name]) => name));
  return source.uses.flatMap(([name, line]): Breach[] => {
    if (
      !name.startsWith('_ = ') ||
      old.has(name) ||
      source.smells.some((smell) => smell.line === line)
    )
      return [];
    const subject = name.slice('_ = '.length);
    const key = `err = ${subject}`;
    const files = precedents.files('calls', key);
    const total = files.length + precedents.files('calls', name).length;
    if (files.length < MIN_CALLERS || files.length < total * 0.8) return [];
    const evidence = precedents.evidence(subject, {
      files,
      total,
      trait: 'calls',
      key,
      near: source.path,
    });
    const message = `\`${subject}\`: check its error${asOthersDo(evidence, 'caller')}`;
    return [{ ruleId: 'anti-patterns.missing-error-handling', line, subject, message, evidence }];
  });
}
