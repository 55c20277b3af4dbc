// The project as it was before a change: built from its files, or read from the cache.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Area } from '../catalog/areas.js';
import { remember } from '../collections.js';
import { ownerFinder } from '../gather/imports/linker.js';
import type { SymbolTable } from '../gather/imports/symbols.js';
import type { Contents } from '../gather/project-files.js';
import type { ParseResult } from '../gather/sources/facts.js';
import type { Package } from '../model/package.js';
import type { Source } from '../model/repository.js';
import type { FileId, Survey } from '../model/survey.js';
import type { Store } from './store.js';

export interface Baseline {
  survey: Survey;
  contents: Contents;
  symbols: SymbolTable;
  /** Whether examples and scripts count as the product, for want of any other. */
  isPromoted: boolean;
  /** Of a source file that was listed. */
  areaOf(path: string): Area | undefined;
}

/** One source file in a store. `stamp` is missing if what was parsed is not what is on disk. */
export interface StoredFile extends Omit<ParseResult, 'facts'> {
  stamp?: string;
  area?: Area;
  source?: Omit<Source, 'owner'>;
}

/** Changes whenever the file does. */
export function stampOf(root: string, path: string): string | undefined {
  try {
    const { size, mtimeMs, ctimeMs } = statSync(join(root, path));
    return `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return undefined;
  }
}

/** What a package declares is loaded when it is asked for: an edit touches few of them. */
function storedPackages(store: Store): Package[] {
  return (store.get<Package[]>('packages') ?? []).map(({ ecosystem, folder, name }, place) => {
    const whole = (): Package => store.get(`package ${place}`) as Package;
    return {
      ecosystem,
      folder,
      name,
      get manifests() {
        return whole().manifests;
      },
      get dependencies() {
        return whole().dependencies;
      },
      get members() {
        return whole().members;
      },
    };
  });
}

export function storedBaseline(store: Store): Baseline {
  const paths = store.get<string[]>('paths') ?? [];
  const packages = storedPackages(store);
  const ownerOf = ownerFinder(packages);
  const sources = new Map<FileId, Source>();
  return {
    survey: {
      paths,
      packages,
      sourceAt: (id) =>
        remember(sources, id, () => {
          const source = store.get<StoredFile>(`file ${paths[id]}`)?.source as Source;
          return { ...source, owner: ownerOf(source.ecosystem, source.path) };
        }),
      filesWith: (circle, trait, key) => store.get(`${circle} ${trait} ${key}`) ?? [],
      ballots: (ecosystem, folder) => store.get(`ballots ${ecosystem} ${folder ?? '*'}`) ?? {},
      loads: () => store.get('loads') ?? [],
      unitImports: () => store.get('unit imports') ?? {},
    },
    contents: {
      namesIn: (folder) => store.get(`folder ${folder}`),
      foldersAbove: store.get('folders above') ?? [],
    },
    symbols: (key) => store.get(`symbols ${key}`),
    isPromoted: store.get('promoted') ?? false,
    areaOf: (path) => store.get<StoredFile>(`file ${path}`)?.area,
  };
}
