import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { readManifest } from './workspace.js';

const printer = ts.createPrinter({ removeComments: true });

/** Named by their paths in the package, as `exports` has them. */
function declarationFiles(folder: string): ts.SourceFile[] {
  return readdirSync(join(folder, 'dist'))
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) =>
      ts.createSourceFile(
        `./dist/${name}`,
        readFileSync(join(folder, 'dist', name), 'utf8'),
        ts.ScriptTarget.Latest,
      ),
    );
}

/** The other packages that a user needs for these types to resolve. */
export function packagesImportedByTypes(folder: string): string[] {
  const names = declarationFiles(folder)
    .flatMap(({ text }) => ts.preProcessFile(text).importedFiles)
    .flatMap(({ fileName }) => /^(?!\.|node:)(?:@[^/]+\/)?[^/]+/.exec(fileName) ?? []);
  return [...new Set(names)];
}

/** Each entry point's names, then every declaration that they reach. Sorted, without comments. */
export function describeApi(folder: string): string {
  const { name, exports = {} } = readManifest(folder);
  const files = declarationFiles(folder);
  const entries = Object.entries(exports).map(([subpath, target]) => {
    const file = files.find(
      ({ fileName }) => typeof target !== 'string' && target.types === fileName,
    );
    const names = file ? exportedNames(file) : [];
    return [posix.join(name, subpath), ...names].join('\n  ');
  });
  const declarations = files.flatMap((file) =>
    file.statements
      .filter((node) => !ts.isImportDeclaration(node) && !ts.isExportDeclaration(node))
      .map((node) => printer.printNode(ts.EmitHint.Unspecified, node, file)),
  );
  return `${[...entries, ...declarations.sort()].join('\n\n')}\n`;
}

function exportedNames(file: ts.SourceFile): string[] {
  return file.statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause }) =>
      exportClause && ts.isNamedExports(exportClause) ? [...exportClause.elements] : [],
    )
    .map(({ name }) => name.text)
    .sort();
}
