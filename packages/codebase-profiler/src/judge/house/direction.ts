// Imports against the way that the project's layers depend on each other.
import { plural } from '@assay/support/text';
import { languageOf } from '../../catalog/languages.js';
import { CONTAINERS, heightOf, WIRING } from '../../catalog/layers.js';
import { firstOf, uniqueBy } from '../../collections.js';
import type { Evidence } from '../../model/profile.js';
import type { Link } from '../../model/source.js';
import { folderOf, isInside, nameOf, upwardsFrom } from '../../paths.js';
import { packageAt } from '../scope.js';
import { importedBefore, seeExample, type Breach, type Change } from './change.js';
import { isConverting } from './converting.js';
import { isIndex, kindByName, kindOf, lastWordOf, stemOf } from './kinds.js';
import { both, type Files, type Precedents } from './precedents.js';
import { skippedLayer } from './skipped.js';

/** Between two features it may be chance that imports go one way, so it takes this many. */
const MIN_IMPORTERS = 6;
/** Fewer files than this are no layer that could be said never to do something. */
const MIN_LAYER = 3;
/** So few imports against so many are exceptions, and no precedent. */
const STRAY_SHARE = 0.05;

/** A folder, or all files of a kind. */
export type Layer = { place: string } | { kind: string };

export interface Direction {
  lower: Layer;
  upper: Layer;
  /** The files of the upper layer that import the lower. */
  evidence: Evidence;
}

const keyOf = (layer: Layer): string => ('kind' in layer ? `kind ${layer.kind}` : layer.place);

function describe(layer: Layer): string {
  return 'kind' in layer ? `${layer.kind} files` : `\`${layer.place}\``;
}

function importers(from: Layer, to: Layer, precedents: Precedents): Files {
  return 'kind' in from
    ? both(precedents.files('is', keyOf(from)), precedents.files('imports', keyOf(to)))
    : precedents.files('imports', keyOf(to), from.place);
}

/** How many files must import the other way. Few will do where the layers' names say the same. */
function importersNeeded(lower: Layer, upper: Layer, precedents: Precedents): number {
  const sizeOf = (layer: Layer): number =>
    ('kind' in layer
      ? precedents.files('is', keyOf(layer))
      : precedents.files('is', 'code', layer.place)
    ).length;
  const [low, high] = [lower, upper].map((layer) =>
    heightOf('kind' in layer ? layer.kind : nameOf(layer.place).replace(/\.\w+$/, '')),
  );
  const isPackage = (layer: Layer): boolean =>
    packageAt(precedents.survey.packages, precedents.ecosystem, keyOf(layer)) !== undefined;
  // One or two files that are called `resolver` or `store` may be anything.
  const isByNameAlone = 'kind' in upper && sizeOf(upper) < MIN_LAYER;
  if (low !== undefined && high !== undefined && low < high)
    return sizeOf(lower) > 0 && !isByNameAlone && high - low > (sizeOf(lower) >= MIN_LAYER ? 1 : 2)
      ? 0
      : high - low > 1 || low > 0
        ? 1
        : 2;
  if (isPackage(lower) && isPackage(upper)) return 1;
  // Their names say that they are layers, and only the code says which is above.
  if (low && low === high && 'place' in upper) return 1;
  if ('kind' in upper) return Infinity;

  const isFile = (layer: Layer): boolean => languageOf(keyOf(layer)) !== undefined;
  if (low === 0 && high === undefined) return isFile(lower) || isFile(upper) ? 1 : 2;
  if (isFile(lower) || isFile(upper)) return Infinity;
  return Math.min(MIN_IMPORTERS, Math.max(3, sizeOf(upper) / 3));
}

export function directionOf(
  lower: Layer,
  upper: Layer,
  precedents: Precedents,
): Direction | undefined {
  const files = importers(upper, lower, precedents);
  if (files.length < importersNeeded(lower, upper, precedents)) return undefined;
  const against = importers(lower, upper, precedents).length;
  if (against > files.length * STRAY_SHARE || against > 2) return undefined;
  const key = keyOf(lower);
  const evidence = precedents.evidence(key, {
    files,
    total: files.length + against,
    trait: 'imports',
    key,
  });
  return { lower, upper, evidence };
}

/** The outermost two folders that hold one path and not the other. `src` and its like are no layer, and a loose file is its own. */
function placesApart(path: string, other: string): string[] {
  const folders = upwardsFrom(folderOf(path)).filter((folder) => !isInside(other, folder));
  if (folders.length === 0) return [path];
  return folders
    .filter((folder, index) => index === 0 || !CONTAINERS.has(nameOf(folder)))
    .slice(-2)
    .reverse();
}

function brokenDirection(
  path: string,
  target: string,
  precedents: Precedents,
): Direction | undefined {
  const byPlace = firstOf(placesApart(path, target), (lower) =>
    firstOf(placesApart(target, path), (upper) =>
      directionOf({ place: lower }, { place: upper }, precedents),
    ),
  );
  const [kind, targetKind] = [kindOf(path), kindOf(target)];
  // The files of one Go package are one piece of code.
  if (precedents.ecosystem === 'go' && folderOf(path) === folderOf(target)) return byPlace;
  if (byPlace || !kind || !targetKind || heightOf(targetKind) === undefined) return byPlace;
  // `components/hooks` is a part of `components`.
  if (upwardsFrom(folderOf(path)).some((folder) => kindByName(`${folder}.`) === targetKind))
    return undefined;
  return directionOf({ kind }, { kind: targetKind }, precedents);
}

export function holdDirection(change: Change): Breach[] {
  const { source, known, precedents, workspace } = change;
  const { path } = source;
  if (source.area !== 'product') return [];
  const isWiring =
    (WIRING.test(lastWordOf(stemOf(path))) && source.links.length > MIN_LAYER * 2) ||
    (isIndex(path) && source.members.length === 0);
  const old = new Set(known?.links.map(({ target }) => target));
  const typeLines = new Set(
    source.imports.flatMap(({ timing, line }) =>
      timing === 'type' || timing === 'erasable' ? [line] : [],
    ),
  );
  const breaches = source.links.flatMap((link): Breach[] => {
    const { target, line, specifier: subject } = link;
    if (!target || old.has(target) || importedBefore(known, subject)) return [];
    if (workspace.sourceAt(target)?.area === 'test') {
      if (precedents.files('imports', target).length > 0 || /test|mock/i.test(nameOf(path)))
        return [];
      const message = `\`${target}\` is test code, which the product must not import. Move what both need into the product.`;
      return [{ ruleId: 'direction.tests', line, subject, message }];
    }
    if (isWiring) return [];
    const broken = brokenDirection(path, target, precedents);
    // Types are gone at run time, so they break only a direction that the project has kept to the letter.
    if (typeLines.has(line) && !(broken?.evidence.count && broken.evidence.share === 1))
      return undeclaredPackage(link, change);
    if (!broken) return [...undeclaredPackage(link, change), ...skippedLayer(link, change)];
    const { lower, upper, evidence } = broken;
    const isLower = (other: string): boolean =>
      'kind' in lower ? kindOf(other) === lower.kind : isInside(other, lower.place);
    if (isConverting('imports', keyOf(upper), change, isLower)) return [];
    const proof = evidence.count
      ? `Imports go the other way in ${evidence.count} of ${plural(evidence.total ?? 0, 'file')}`
      : 'So far nothing there does';
    const message = `\`${subject}\`: ${describe(lower)} should not import ${describe(upper)}. Move what both need down, or pass it in. ${proof}${seeExample(evidence.files)}`;
    return [{ ruleId: 'direction.layers', line, subject, message, evidence }];
  });
  return uniqueBy(breaches, ({ evidence, subject }) => evidence?.files[0] ?? subject);
}

/** A package of the workspace that this one neither declares nor has ever imported. */
function undeclaredPackage(
  { target = '', via, line, specifier: subject }: Link,
  { source, precedents, workspace }: Change,
): Breach[] {
  const [own, other] = [source.owner, workspace.sourceAt(target)?.owner];
  if (!own || !other || own.folder === other.folder || source.ecosystem !== 'npm') return [];
  if (isInside(own.folder, other.folder) || isInside(other.folder, own.folder)) return [];
  if (precedents.files('imports', other.folder, own.folder).length > 0) return [];
  if (via === 'workspace' && own.dependencies.some(({ name }) => name === other.name)) return [];
  // Some workspaces leave their own packages out of every manifest.
  const names = new Set(precedents.survey.packages.map(({ name }) => name));
  if (!own.dependencies.some(({ name }) => names.has(name))) return [];
  const advice =
    via === 'workspace'
      ? 'Go through a package that it declares, or declare this one'
      : 'Import a package by its name, and declare it';
  const message = `\`${subject}\`: \`${own.folder}\` has never imported \`${other.folder}\`. ${advice}.`;
  return [{ ruleId: 'direction.packages', line, subject, message }];
}
