import { pageScript, runInPage, type Evaluator, type PageValue } from './page-script.js';
import { KIT, type Kit } from './page/kit.js';

/** Undefined if this document has not been given the kit yet. */
async function callWithKit<Args extends PageValue[], Result>(
  main: (kit: Kit, ...args: Args) => Result,
  args: Args,
  given?: Kit,
): Promise<{ result: Awaited<Result> } | undefined> {
  const key = Symbol.for('assay.kit');
  if (given) Object.defineProperty(window, key, { value: given, configurable: true });
  const kit = Reflect.get(window, key) as Kit | undefined;
  return kit && { result: await main(kit, ...args) };
}

/** Calls `main` in a page. The kit is sent once a document: compiling it costs more than most calls. */
export async function runWithKit<Args extends PageValue[], Result>(
  target: Evaluator,
  main: (kit: Kit, ...args: Args) => Result,
  ...args: Args
): Promise<Awaited<Result>> {
  const call = (kit?: Kit): ReturnType<typeof callWithKit<Args, Result>> =>
    runInPage(target, pageScript(callWithKit<Args, Result>, main, args, kit));
  return ((await call()) ?? (await call(KIT)))?.result as Awaited<Result>;
}
