export type PageValue =
  ((...args: never[]) => unknown) | object | string | number | boolean | undefined;

function toSource(value: PageValue): string {
  if (typeof value === 'function') return `(${value.toString()})`;
  if (Array.isArray(value)) return `[${(value as PageValue[]).map(toSource).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'undefined';
  const entries = Object.entries(value as Record<string, PageValue>);
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${toSource(each)}`).join(',')}}`;
}

declare const result: unique symbol;
export type PageScript<Result> = string & { [result]?: Result };

/**
 * The source of a call to run in a page. Functions travel as text, so each may use only its own
 * arguments and the page's globals; one that needs another takes it as an argument.
 */
export function pageScript<Args extends PageValue[], Result>(
  main: (...args: Args) => Result,
  ...args: Args
): PageScript<Awaited<Result>> {
  const call = `${toSource(main)}(...${toSource(args)})`;
  // Compilers that keep function names wrap functions in a helper that the page does not have.
  const helpers = [...new Set(call.match(/\b__name\d*\b/g))].map((name) => `const ${name}=f=>f;`);
  return `(()=>{${helpers.join('')}return ${call}})()`;
}

export interface Evaluator {
  evaluate(script: string): Promise<unknown>;
}

/** DevTools sessions that bypass Playwright, whose tracing snapshots the DOM twice a call. */
export const shortcuts = new WeakMap<Evaluator, Evaluator>();

export function runInPage<Result>(target: Evaluator, script: PageScript<Result>): Promise<Result> {
  return (shortcuts.get(target) ?? target).evaluate(script) as Promise<Result>;
}
