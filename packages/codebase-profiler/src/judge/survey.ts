import type { Ecosystem } from '../catalog/languages.js';
import { groupBy, remember } from '../collections.js';
import type { Repository, Source } from '../model/repository.js';
import type { Circle, FileId, Survey, Trait } from '../model/survey.js';
import { unitImportsOf } from './cycles.js';
import { kindOf } from './house/kinds.js';
import { circleOf, TRAITS } from './house/traits.js';
import { rootsOf } from './imported.js';
import { observationsOf } from './observations.js';
import { ballotsOf } from './votes.js';

/** A survey that is all in memory, and so can be written down whole. */
export interface FullSurvey extends Survey {
  circles: Circle[];
  tableOf(circle: Circle, trait: Trait): Map<string, FileId[]>;
}

/** The tables that a guide is learned from. */
const TAUGHT: Trait[] = ['is', 'job', 'library', 'imports'];
const prepared = new WeakMap<Source, string[][]>();

/** Does ahead what a profile needs of one file, while the parsers are still at work on others. */
export function prepareSource(source: Source): void {
  observationsOf(source);
  rootsOf(source);
  kindOf(source.path);
  if (source.area === 'product')
    prepared.set(
      source,
      TAUGHT.map((trait) => listKeys(source, trait)),
    );
}

function listKeys(source: Source, trait: Trait): string[] {
  const keys: string[] = [];
  TRAITS[trait](source, (key) => keys.push(key));
  return keys;
}

/** Each table is made when it is first asked for: a profile needs only some. */
export function surveyOf({
  sources: listed,
  packages,
}: Pick<Repository, 'sources' | 'packages'>): FullSurvey {
  const sources = listed.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const paths = sources.map(({ path }) => path);
  const circles = groupBy(sources.entries(), ([, source]) => circleOf(source));
  const tables = new Map<string, Map<string, FileId[]>>();
  const pools = groupBy(listed, ({ ecosystem, owner }) => `${ecosystem} ${owner?.folder ?? ''}`);
  const ballots = new Map<string, ReturnType<Survey['ballots']>>();

  const tableOf = (circle: Circle, trait: Trait): Map<string, FileId[]> =>
    remember(tables, `${circle} ${trait}`, () => {
      const table = new Map<string, FileId[]>();
      for (const [id, source] of circles.get(circle) ?? []) {
        for (const key of prepared.get(source)?.[TAUGHT.indexOf(trait)] ??
          listKeys(source, trait)) {
          const files = table.get(key);
          if (!files) table.set(key, [id]);
          else if (files[files.length - 1] !== id) files.push(id);
        }
      }
      return table;
    });
  let loads: FileId[][] | undefined;
  let unitImports: ReturnType<Survey['unitImports']> | undefined;
  return {
    paths,
    packages,
    circles: [...circles.keys()].filter((circle) => circle !== undefined),
    tableOf,
    sourceAt: (id) => sources[id] as (typeof sources)[number],
    filesWith: (circle, trait, key) => tableOf(circle, trait).get(key) ?? [],
    ballots: (ecosystem: Ecosystem, folder) =>
      remember(ballots, `${ecosystem} ${folder ?? '*'}`, () =>
        ballotsOf(
          folder === undefined
            ? listed.filter((source) => source.ecosystem === ecosystem)
            : (pools.get(`${ecosystem} ${folder}`) ?? []),
        ),
      ),
    loads() {
      if (loads) return loads;
      const ids = new Map<string | undefined, FileId>(paths.map((path, id) => [path, id]));
      return (loads = sources.map(({ links }) =>
        links.flatMap((link) => (link.loads ? (ids.get(link.target) ?? []) : [])),
      ));
    },
    unitImports: () => (unitImports ??= unitImportsOf(sources)),
  };
}
