// Code that reaches for the database, the network or the request, where its layer leaves that to another.
import { plural } from '@assay/support/text';
import { LITERAL_SQL } from '../../catalog/jobs.js';
import { isComponentFile } from '../../catalog/languages.js';
import { DATA_KINDS, INNER_KINDS, REQUEST_KINDS } from '../../catalog/layers.js';
import { firstOf, rankGroups, uniqueBy, wordSet } from '../../collections.js';
import type { Source } from '../../model/repository.js';
import type { Link } from '../../model/source.js';
import { folderOf, isInside, nameOf, upwardsFrom } from '../../paths.js';
import { asOthersDo, seeExample, type Breach, type Change } from './change.js';
import { isScript, kindOf } from './kinds.js';
import { DATABASE, postsOf } from './libraries.js';
import { homeOf } from './peers.js';
import { both, either, without, type Files } from './precedents.js';
import { jobKeysOf } from './traits.js';

/** Fewer files than this are no layer that could be said never to do something. */
const MIN_LAYER = 2;
/** The same for a mere folder, and for the files that show where a library belongs. */
const MIN_FOLDER = 6;
const STRAY_SHARE = 0.05;

const BETWEEN = wordSet('service repository repo dao query crud store hook composable');

const isOuter = (kind = ''): boolean => REQUEST_KINDS.has(kind) || kind === 'component';

/** A client for the database or the network, that a project sets up in one place. */
function isGateway({ ecosystem, libraries, uses, path }: Source): boolean {
  if (!/db|database|prisma|client|http|api|engine|context/i.test(nameOf(path))) return false;
  return (
    libraries.some((imported) =>
      postsOf(ecosystem, imported).some(({ job }) => job === DATABASE || job === 'HTTP client'),
    ) || uses.some(([name]) => jobKeysOf(ecosystem, name).includes('direct http'))
  );
}

/** A controller that reaches for data itself, where all the others ask a layer in between. */
export function skippedLayer(
  { target = '', line, specifier: subject }: Link,
  { source, precedents, workspace }: Change,
): Breach[] {
  const [kind, targetKind = ''] = [kindOf(source.path), kindOf(target)];
  const imported = workspace.sourceAt(target);
  const isModel = targetKind === 'model' || targetKind === 'entity';
  const isData = DATA_KINDS.has(targetKind) || isModel;
  if (
    !(isOuter(kind) || (kind === 'service' && isModel)) ||
    !imported ||
    !(isData || isGateway(imported))
  )
    return [];
  const layer = precedents.files('is', `kind ${kind}`, source.owner?.folder);
  const users = precedents.files('imports', isData ? `kind ${targetKind}` : target);
  if (both(layer, users).length > layer.length * STRAY_SHARE) return [];
  const way = firstOf(
    rankGroups(without(users, layer), (id) => kindOf(precedents.path(id)) ?? ''),
    ([between, group]) => {
      const isBetween = BETWEEN.has(between) && between !== targetKind && between !== kind;
      const files = both(layer, precedents.files('imports', `kind ${between}`));
      return isBetween && Math.min(group.length, files.length) >= MIN_LAYER
        ? { between, files }
        : undefined;
    },
  );
  if (!way) return [];
  const { between, files } = way;
  const key = `kind ${between}`;
  const evidence = precedents.evidence(between, {
    files,
    total: files.length + both(layer, users).length,
    trait: 'imports',
    key,
    near: source.path,
  });
  const message = `\`${subject}\`: go through a ${between}${asOthersDo(evidence, `${kind} file`)}`;
  return [{ ruleId: 'direction.skipped', line, subject, message, evidence }];
}

interface Reach {
  job: string;
  subject: string;
  line: number;
}

function reachesOf({ ecosystem, libraries, uses, path }: Source): Reach[] {
  return [
    ...libraries.flatMap((imported) =>
      imported.timing === 'type' || imported.timing === 'erasable'
        ? []
        : postsOf(ecosystem, imported).flatMap(({ kind, job }) =>
            kind === 'rival' ? [] : [{ job, subject: imported.specifier, line: imported.line }],
          ),
    ),
    ...uses.flatMap(([subject, line]) =>
      subject === LITERAL_SQL && !isComponentFile(path) ? [{ job: DATABASE, subject, line }] : [],
    ),
  ];
}

/** The database or the web framework, in a layer that has always left it to others. */
export function holdLibraries({ source, known, precedents }: Change): Breach[] {
  if (source.area !== 'product' || isScript(source)) return [];
  const { path, owner } = source;
  const old = new Set(known && reachesOf(known).map(({ job }) => job));
  const kind = kindOf(path) ?? '';
  return uniqueBy(reachesOf(source), ({ job }) => job).flatMap(
    ({ job, subject, line }): Breach[] => {
      const key = `for ${job}`;
      const files = either([
        precedents.files('library', key),
        job === DATABASE ? precedents.files('is', 'kind repository') : [],
      ]);
      if (old.has(job) || files.length < MIN_LAYER) return [];
      const abstains = (members: Files, least: number): boolean =>
        members.length >= least && both(members, files).length === 0;
      // Its name says one thing, and the folder in which most files use the database another.
      const isAmongUsers = upwardsFrom(folderOf(path))
        .slice(0, 2)
        .some((folder) => {
          const [users = 0, all = 0] = [files, precedents.files('is', 'code')].map(
            (some) => precedents.directlyIn(some, folder).length,
          );
          return users >= MIN_FOLDER / 2 && users * 2 > all;
        });
      const isOutOfKind =
        job === DATABASE
          ? isOuter(kind) || kind === 'domain' || kind === 'service'
          : INNER_KINDS.has(kind);
      const home = homeOf(files.map((id) => precedents.path(id)));
      const isAway = job === DATABASE && files.length >= MIN_FOLDER && !isInside(path, home);
      const place = isAway ? folderOf(path) : (owner?.folder ?? '.');
      const isDeclared = owner?.dependencies.some(({ name }) => subject.startsWith(name));
      const ofKind = precedents.files('is', `kind ${kind}`, owner?.folder);
      const layer =
        isOutOfKind &&
        !isAmongUsers &&
        abstains(ofKind, job === DATABASE ? MIN_LAYER : 1) &&
        // A small package that has had no need yet does not outweigh the rest of the project.
        both(precedents.files('is', `kind ${kind}`), files).length < ofKind.length
          ? `no ${kind} file uses`
          : (isAway || !isDeclared) &&
            abstains(precedents.files('is', 'code', place), MIN_FOLDER) &&
            `nothing in \`${place}\` uses`;
      if (!layer) return [];
      const evidence = precedents.evidence(job, {
        files,
        total: files.length,
        trait: 'library',
        key,
        near: home,
      });
      const what = subject === LITERAL_SQL ? 'SQL written as a string' : `\`${subject}\``;
      const message = `${what}: ${layer} ${job} directly. Leave that to the ${plural(files.length, 'file')} that do${seeExample(evidence.files)}`;
      return [{ ruleId: 'direction.library', line, subject, message, evidence }];
    },
  );
}
