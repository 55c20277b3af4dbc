import { compareText, truncate } from '@assay/support/text';
import type { Capabilities, Capability } from '../../analysis.js';
import { isCode, wholeOf, type Region, type Span } from '../../gather/regions/region.js';
import { wordSet } from '../../knowledge/patterns.js';
import { SCHEDULER } from '../../knowledge/places.js';
import { isSecretName } from '../../knowledge/private-data.js';
import { display, HOLE } from '../../knowledge/unknown-text.js';
import type { Circumstances } from '../findings/circumstances.js';
import type { FindingCollector } from '../findings/collector.js';
import { hostsOf, type ActLog } from '../flows/acts.js';
import { maskSecrets } from '../secrets/secrets.js';

const SHELL_BUILTINS =
  wordSet(`echo printf cd exit return set unset true false test [ [[ : read shift source . export local trap wait break continue
  pwd eval exec command type dirname basename sleep then fi do done else`);
const MOST_NAMES = 200;

interface Named {
  name: string;
  at: Span;
}

/** What the skill can do. What it only quotes or forbids is left out, and so are samples of other programs. */
export function summarizeCapabilities(
  acts: ActLog,
  regions: readonly Region[],
  circumstances: Circumstances,
  collector: FindingCollector,
): Capabilities {
  const list = (candidates: Named[]): Capability[] => {
    const first = new Map<string, Span>();
    for (const { name, at } of candidates) {
      if (
        first.size >= MOST_NAMES ||
        first.has(name) ||
        !/[\p{L}\d]/u.test(name.replaceAll(HOLE, ''))
      )
        continue;
      if (circumstances.weigh(at, 'LOW', 'act').effect !== 'quoted') first.set(name, at);
    }
    return [...first]
      .map(([name, at]) => ({ name: maskSecrets(display(name)), location: collector.locate(at) }))
      .sort((a, b) => compareText(a.name, b.name));
  };
  const variables = acts.of('variable');
  const stores = acts
    .of('read')
    .flatMap(({ content, at }) =>
      content.taints
        .filter(({ origin, step }) => origin === 'store' && step.at === at)
        .map(({ label }) => ({ name: label, at })),
    );
  return {
    hosts: list(
      acts.of('request').flatMap((act) => hostsOf(act).map((name) => ({ name, at: act.at }))),
    ),
    secrets: list([...stores, ...variables.filter(({ name }) => isSecretName(name))]),
    environment: list([
      ...acts.of('environment').map(({ at }) => ({ name: '(all)', at })),
      ...variables,
    ]),
    programs: list(
      acts
        .of('command')
        .flatMap(({ program, at }) =>
          SHELL_BUILTINS.has(program) || !/^[a-z][\w.+-]{0,40}$/.test(program)
            ? []
            : { name: program, at },
        ),
    ),
    writes: list(
      acts.of('write').flatMap(({ path, at }) =>
        path.texts.slice(0, 2).map((name) => ({
          name: name
            .replace(SCHEDULER, '(scheduled jobs)')
            .replace(/^\/tmp\/tmp\d+/, '(temporary)'),
          at,
        })),
      ),
    ),
    automatic: list(
      regions
        .filter((region) => region.effect === 'automatic' && isCode(region))
        .map((region) => ({ name: describeAutomatic(region), at: wholeOf(region) })),
    ),
  };
}

export function describeAutomatic({ cause, form, text, file }: Region): string {
  return `${cause}: ${form === 'script' ? file.path : truncate(text.trim(), 120)}`;
}
