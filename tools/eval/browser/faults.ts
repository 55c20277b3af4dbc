// Explores outside apps as they are, and with seeded faults. To save runs, it tries one fault of each
// kind together. One may bar the way to another, so a fault is missed only once it was tried alone.
import { execSync } from 'node:child_process';
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { AssayError } from '@assay/contracts';
import { checkApp, readLogin } from '@assay/playwright-runner';
import * as z from 'zod';
import {
  FAULT_KINDS,
  findHandlers,
  withFault,
  type FaultKind,
  type Handler,
} from './seeded-faults.js';

const TARGET = 0.85;

const subjectsSchema = z.object({
  seed: z.int().min(1),
  apps: z.array(
    z.object({
      folder: z.string(),
      /** A pattern for the paths of its own source files. */
      sources: z.string(),
      faults: z.int(),
      build: z.string().optional(),
      target: z.string(),
      start: z.string().optional(),
      reset: z.string().optional(),
      login: z.string().optional(),
      /** By `path:line`, the handlers that no user can reach, each with the reason. */
      unreachable: z.record(z.string(), z.string()).default({}),
    }),
  ),
});
type App = z.output<typeof subjectsSchema>['apps'][number];

interface Fault {
  name: string;
  kind: FaultKind;
  path: string;
  handler: Handler;
}

interface Trial {
  app: App;
  folder: string;
  faults: Fault[];
  /** Also operates the controls that look destructive. */
  sparesNothing?: boolean;
}

interface Result {
  name: string;
  failures: string[];
  undecided: string[];
  sparedControls: boolean;
  controls?: { found: number; operated: number };
}

/** How each kind shows, to tell apart the faults of one run. */
const MARKS: Record<FaultKind, RegExp> = {
  throw: /^MLA-I1.*seeded|answered 500/,
  'wrong address': /^MLA-I2.*old.* answered 404/,
  emptied: /^MLA-EXT-EFFECT.*handler is empty/,
  'endless loading': /^MLA-I3/,
};

function nameOf({ app, faults, sparesNothing }: Trial): string {
  const name = faults.map((fault) => fault.name).join(' + ') || `${app.folder} unchanged`;
  return sparesNothing ? `${name}, sparing nothing` : name;
}

/** Rounds of one fault of each kind. A kind draws its handlers without putting them back. */
function drawRounds(app: App, folder: string, seed: number): Fault[][] {
  const handlers = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => new RegExp(app.sources).test(path))
    .sort()
    .flatMap((path) =>
      findHandlers(path, readFileSync(join(folder, path), 'utf8')).map((handler) => ({
        path,
        handler,
      })),
    );
  const isServer = handlers.every(({ path }) => path.endsWith('.py'));
  const kinds = FAULT_KINDS.filter((kind) => !isServer || kind !== 'endless loading');
  const urns = kinds.map((kind) => ({ kind, left: [...handlers] }));
  return Array.from({ length: Math.ceil(app.faults / kinds.length) }, () =>
    urns.flatMap(({ kind, left }) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return left.splice(seed % left.length, 1).map(({ path, handler }) => ({
        ...{ kind, path, handler },
        name: `${app.folder} ${path}:${handler.line} ${kind}`,
      }));
    }),
  );
}

/** Leaves out a fault whose handler is taken, and an emptied view, which may answer 500 as a throw does. */
function togetherOf(round: Fault[]): Fault[] {
  const overlap = (a: Fault, b: Fault): boolean =>
    a.path === b.path && a.handler.start < b.handler.end && b.handler.start < a.handler.end;
  return round
    .filter(({ kind, path }) => kind !== 'emptied' || !path.endsWith('.py'))
    .filter((fault, index, all) => !all.slice(0, index).some((other) => overlap(fault, other)));
}

async function runTrial(trial: Trial): Promise<Result> {
  const { app, folder, faults } = trial;
  // Beside the app, so that it finds the same dependencies.
  const cwd = `${folder}-trial`;
  cpSync(folder, cwd, { recursive: true });
  try {
    for (const { path, handler, kind } of faults.toSorted(
      (a, b) => b.handler.start - a.handler.start,
    )) {
      const file = join(cwd, path);
      writeFileSync(file, withFault(path, readFileSync(file, 'utf8'), handler, kind));
    }
    if (app.build) execSync(app.build, { cwd });
    const { target, start, reset } = app;
    const { metadata, passed } = await checkApp(target, {
      ...{ cwd, start, reset, mutating: Boolean(reset), explore: true, blockExternal: true },
      settings: { operate: trial.sparesNothing ? ['*'] : [] },
      login: app.login ? await readLogin(join(folder, app.login)) : undefined,
    });
    const findings = metadata.windows.flatMap((window) => window.findings);
    const [failures = [], undecided = []] = ['failed', 'undecided'].map((wanted) =>
      findings
        .filter(({ outcome }) => outcome === wanted)
        .map(({ id, message }) => `${id} ${message}`),
    );
    // A broken login leaves the pages behind it unchecked, and the run does not pass.
    if (!passed && failures.length === 0) failures.push('The run did not pass.');
    const { controls, notChecked } = metadata;
    const sparedControls = notChecked.some(({ reason }) => reason === 'looks destructive');
    return { name: nameOf(trial), failures, undecided, sparedControls, controls };
  } catch (error) {
    // A fault on the way of the login stops the run, and the error names it.
    if (
      faults.length === 0 ||
      !(error instanceof AssayError) ||
      !error.hint?.includes('failed on the way')
    )
      throw error;
    return { name: nameOf(trial), failures: [error.hint], undecided: [], sparedControls: false };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Results are kept beside the list, so a count that was stopped can be taken up again. */
function rememberedIn(log: string): (trial: Trial) => Promise<Result> {
  const lines = readFileSync(log, { encoding: 'utf8', flag: 'a+' }).split('\n').filter(Boolean);
  const results = lines.map((line) => JSON.parse(line) as Result);
  return async (trial) => {
    const known = results.find(({ name }) => name === nameOf(trial));
    if (known) return known;
    const result = await runTrial(trial);
    results.push(result);
    appendFileSync(log, `${JSON.stringify(result)}\n`);
    return result;
  };
}

type Fate = 'caught' | 'behind a control that looks destructive' | 'missed';

/** `tryOut` explores the app with some faults, and gives the failures that it lacks without them. */
async function fatesOf(
  round: Fault[],
  tryOut: (faults: Fault[], sparesNothing?: boolean) => Promise<Result>,
): Promise<[Fault, Fate][]> {
  let left = round;
  while (togetherOf(left).length > 1) {
    const faults = togetherOf(left);
    const { failures } = await tryOut(faults);
    const caught = faults.filter(({ kind }) => failures.some((each) => MARKS[kind].test(each)));
    if (caught.length === 0) break;
    left = left.filter((fault) => !caught.includes(fault));
  }
  const fateAlone = async (fault: Fault): Promise<Fate> => {
    const { failures, sparedControls } = await tryOut([fault]);
    if (failures.length > 0) return 'caught';
    const wasSpared = sparedControls && (await tryOut([fault], true)).failures.length > 0;
    return wasSpared ? 'behind a control that looks destructive' : 'missed';
  };
  const fates: [Fault, Fate][] = [];
  for (const fault of round)
    fates.push([fault, left.includes(fault) ? await fateAlone(fault) : 'caught']);
  return fates;
}

export async function countFaults(list: string): Promise<boolean> {
  const { seed, apps } = subjectsSchema.parse(JSON.parse(readFileSync(list, 'utf8')));
  const resultOf = rememberedIn(`${list}.results.jsonl`);
  const fates: [Fault, Fate][] = [];
  let arePassed = true;
  for (const [index, app] of apps.entries()) {
    const folder = resolve(dirname(list), app.folder);
    const sound = await resultOf({ app, folder, faults: [] });
    const { name, failures, undecided, controls } = sound;
    const operated = `${controls?.operated} of ${controls?.found} controls`;
    console.log(`${name}: ${failures.length} failures, ${undecided.length} undecided, ${operated}`);
    for (const failure of failures) console.log(`  ${failure}`);
    arePassed &&= failures.length === 0;

    const tryOut = async (faults: Fault[], sparesNothing?: boolean): Promise<Result> => {
      const result = await resultOf({ app, folder, faults, sparesNothing });
      return { ...result, failures: result.failures.filter((each) => !failures.includes(each)) };
    };
    for (const round of drawRounds(app, folder, seed * 1009 + index * 7919)) {
      const reachable = round.filter(({ name, path, handler }) => {
        const reason = app.unreachable[`${path}:${handler.line}`];
        if (reason) console.log(`  not counted: ${name}: ${reason}`);
        return !reason;
      });
      for (const [fault, fate] of await fatesOf(reachable, tryOut)) {
        console.log(`  ${fate}: ${fault.name}`);
        fates.push([fault, fate]);
      }
    }
  }
  const caught = fates.filter(([, fate]) => fate === 'caught');
  for (const kind of FAULT_KINDS) {
    const [some, all] = [caught, fates].map((each) => each.filter(([f]) => f.kind === kind).length);
    console.log(`${kind}: ${some} of ${all} caught`);
  }
  console.log(`In all: ${caught.length} of ${fates.length} caught`);
  return arePassed && caught.length >= TARGET * fates.length;
}
