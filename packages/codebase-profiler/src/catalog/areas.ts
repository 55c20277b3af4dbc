import { wordSet } from '../collections.js';
import { folderOf, foldersOf, nameOf } from '../paths.js';

/**
 * What a file is for. Only `product` and `test` files vote on conventions. `tooling` (scripts,
 * configuration) is read for its imports; the others are not parsed.
 */
export type Area = 'product' | 'test' | 'tooling' | 'migration' | 'side' | 'generated' | 'vendored';

type FolderRules = [Area, ReadonlySet<string>][];

const ANYWHERE: FolderRules = [
  [
    'vendored',
    wordSet(
      'vendor vendored _vendor third_party third-party thirdparty 3rdparty bower_components jspm_packages site-packages',
    ),
  ],
  ['generated', wordSet('generated __generated__ _generated generated-sources')],
  [
    'side',
    wordSet(
      'fixtures __fixtures__ __testfixtures__ testdata test-data test_data __snapshots__ test-fixtures',
    ),
  ],
  [
    'test',
    wordSet(
      'test tests __tests__ __test__ __mocks__ e2e cypress integration-tests integration_tests integrationtest testfixtures androidtest',
    ),
  ],
  ['migration', wordSet('migrations migrate alembic seeds seeders')],
];

/** Inside a source root these are ordinary names: `com/example/demo`, `src/pages/docs`. */
const OUTSIDE_SOURCE_ROOTS: FolderRules = [
  [
    'side',
    wordSet(`example examples _examples sample samples demo demos doc docs documentation website
    bench benches benchmark benchmarks perf fuzz playground playgrounds sandbox sandboxes storybook tutorial tutorials
    cookbook starters templates template stubs`),
  ],
  ['test', wordSet('spec specs testing test-d type-tests')],
];

/** And these name a real package when they stand right below a folder of packages. */
const OUTSIDE_PACKAGE_LISTS: FolderRules = [
  ['generated', wordSet('dist out target obj coverage _build')],
  ['tooling', wordSet('scripts script tools tooling hack ci build buildsrc build-logic xtask')],
];

const SOURCE_ROOTS = wordSet('src app lib internal pkg cmd components pages');
const PACKAGE_LISTS = wordSet('packages apps crates libs modules services plugins');
const SERVED_FOLDERS = wordSet('static public wwwroot');

const GENERATED_NAME =
  /\.(bundle|chunk)\.js$|[._](gen|generated|g|g\.i|designer|pb|pb\.gw|pb2|pb2_grpc|pb\.d|pb\.validate)\.\w+$|^zz_generated|^_ide_helper|^\.pnp\.|ModelSnapshot\.cs$/i;
const TEST_NAME =
  /[.-](test|spec|e2e|cy|test-d)\.[cm]?[jt]sx?$|_test\.(go|py|rb|rs|[jt]s)$|_spec\.rb$|^test_.*\.(py|rb)$|^(tests?\.(py|rs|[jt]s)|conftest\.py)$|^(setup[-_.]?[tT]ests?|test[-_.]?[sS]etup)\.|\wTest\.php$/;
const TOOLING_NAME =
  /^\.|\.d\.[cm]?ts$|^(gulpfile|gruntfile|karma\.conf|dangerfile)\.|^(setup|manage|noxfile|fabfile)\.py$|^(build\.rs|magefile\.go|rector\.php)$|\.(stories|story|bench)\.\w+$/i;
const CONFIG_NAME = /\.(config|conf|setup|workspace|preset)(\.[\w-]+)?\.[cm]?[jt]s$/;
const TEST_PROJECT = /[.\w](Tests?|Specs)$|\.Tests?\.|[-_]tests$/;
const SIDE_PROJECT =
  /\.(Benchmarks?|Samples?|Examples?)(\.|$)|[-_](examples?|samples?|benchmarks?|docs)$/;

interface Place {
  folders: string[];
  area: Area;
  inSource: boolean;
}

type IsPackage = (folder: string) => boolean;

let last: { folder: string; isDotnet: boolean; isPackage: IsPackage; place: Place } | undefined;

/** `isPackage` says whether a folder is a Python package, which makes it a source root. */
export function areaOf(path: string, isPackage: IsPackage = () => false): Area {
  const name = nameOf(path);
  const isDotnet = /\.cs(proj)?$/i.test(name);
  const folder = folderOf(path);
  // Files are asked about folder by folder.
  if (last?.folder !== folder || last.isPackage !== isPackage || last.isDotnet !== isDotnet)
    last = { folder, isPackage, isDotnet, place: placeOf(foldersOf(path), isDotnet, isPackage) };
  const { area, inSource, folders } = last.place;
  if (area === 'vendored' || area === 'generated') return area;
  if (/[.-]min\.[cm]?js$/i.test(name)) return 'vendored';
  if (GENERATED_NAME.test(name) || /(^|\/)db\/\w*schema\.rb$/.test(path)) return 'generated';
  if (area === 'side' || name.endsWith('.blade.php')) return 'side';
  if (/\.[cm]?js$/.test(name) && folders.some((folder) => SERVED_FOLDERS.has(folder)))
    return 'side';
  if (TEST_NAME.test(name)) return 'test';
  if (area === 'migration') return area;
  const isConfig =
    !inSource && (CONFIG_NAME.test(name) || (/\.(php|rb)$/.test(name) && isFrameworkData(folders)));
  return isConfig || TOOLING_NAME.test(name) ? 'tooling' : area;
}

function placeOf(folders: string[], isDotnet: boolean, isPackage: IsPackage): Place {
  let area: Area = 'product';
  let inSource = false;
  for (const [depth, folder] of folders.entries()) {
    const found = areaOfFolder(folder, inSource, folders[depth - 1]);
    if (found === 'vendored' || found === 'generated') return { folders, area: found, inSource };
    // What a test folder holds besides tests (sample apps, inputs) is not the project's code either.
    if (found === 'side' || (found && area === 'product')) area = found;
    inSource ||=
      area === 'product' &&
      ((SOURCE_ROOTS.has(folder) && !(isDotnet && holdsProjects(folders[depth + 1]))) ||
        isPackage(folders.slice(0, depth + 1).join('/')));
  }
  return { folders, area, inSource };
}

function areaOfFolder(folder: string, inSource: boolean, parent = ''): Area | undefined {
  if (folder.startsWith('.')) return 'side';
  // A capital marks a namespace, such as `app/Http/Vendor`.
  if (folder === 'Vendor') return undefined;
  if (/[_-]migrations$/.test(folder)) return 'migration';
  if (!inSource) {
    if (TEST_PROJECT.test(folder)) return 'test';
    if (SIDE_PROJECT.test(folder) && !PACKAGE_LISTS.has(parent)) return 'side';
    if (parent === '' && (folder === 'site' || folder === 'www')) return 'side';
  }
  const lowerCase = folder.toLowerCase();
  const areaBy = (rules: FolderRules): Area | undefined =>
    rules.find((rule) => rule[1].has(lowerCase))?.[0];
  if (inSource) return areaBy(ANYWHERE);
  return (
    areaBy(ANYWHERE) ??
    areaBy(OUTSIDE_SOURCE_ROOTS) ??
    (PACKAGE_LISTS.has(parent) ? undefined : areaBy(OUTSIDE_PACKAGE_LISTS))
  );
}

/** In .NET, `src` is a list of projects, tests and samples among them. */
function holdsProjects(next = ''): boolean {
  return TEST_PROJECT.test(next) || SIDE_PROJECT.test(next);
}

function isFrameworkData(folders: string[]): boolean {
  return folders.some((folder) => /^(lang|locales?|translations|bootstrap|db)$/.test(folder));
}
