import {
  judgeWindow,
  judgeWindowAmong,
  type BrowserFinding,
  type WindowEvidence,
  type WindowRules,
} from '@assay/browser-invariants';
import pMap from 'p-map';
import type { Trail } from '../model/move.js';
import type { CheckedWindow } from '../model/report.js';
import { reproduce } from '../report/reproduction.js';
import { confirm, faultKey, wayTo, type Confirmed } from './confirm.js';
import type { MissingRoutes } from './missing-routes.js';
import type { Stage } from './play-moves.js';

/** A page load or a move, with the way to it. */
export interface Observed {
  trail: Trail;
  evidence: WindowEvidence;
  rules: WindowRules;
  /** The files of a page load, which the crawl has kept. */
  kept?: Pick<CheckedWindow, 'file' | 'screenshot' | 'trace'>;
  /** Whether another try has answered what an undecided finding asks. */
  isAnswered(finding: BrowserFinding): boolean;
}

/** Each window's findings that no earlier one has. A failure wins over a doubt about the same thing. */
function firstFindings(all: Observed[]): BrowserFinding[][] {
  const judged = all.map(({ evidence, rules }) => judgeWindow(evidence, rules).findings);
  const atLoad = new Map<string | undefined, BrowserFinding[] | undefined>(
    all.flatMap(({ trail }, index) =>
      trail.moves.length === 0 ? [[trail.page, judged[index]]] : [],
    ),
  );
  const seen = new Set<string>();
  return judged.map((findings, index) =>
    findings.filter((finding) => {
      const { id, outcome, locator } = finding;
      const isDead = (other: BrowserFinding): boolean =>
        other.id.startsWith('MLA-I4') && other.outcome !== 'undecided' && other.locator === locator;
      // The load of its page may have shown already that a control has no handler.
      const known =
        outcome === 'undecided'
          ? [...findings, ...(atLoad.get(all[index]?.trail.page) ?? [])]
          : findings;
      if (id === 'MLA-EXT-EFFECT' && known.some(isDead)) return false;
      if (outcome === 'undecided' && all[index]?.isAnswered(finding)) return false;
      const key = `${outcome} ${faultKey(finding)}`;
      return !seen.has(key) && seen.add(key);
    }),
  );
}

/** The faults of a page's links show only beside other pages, and the crawl has just loaded those. */
function isOfCrawl({ id }: BrowserFinding, { trail }: Observed): boolean {
  return id === 'MLA-EXT-LINK' && trail.moves.length === 0;
}

/** Judges all windows together, so that each fault is reported once, and only if it happens again. */
export async function reportOnce(
  stage: Stage,
  all: Observed[],
  routes: MissingRoutes,
): Promise<CheckedWindow[]> {
  const firsts = firstFindings(all);
  const confirmations = await pMap(
    all,
    (observed, index): Promise<Confirmed> | undefined => {
      const failures = (firsts[index] ?? []).filter(
        (f) => f.outcome === 'failed' && !isOfCrawl(f, observed),
      );
      return failures.length > 0 ? confirm(stage, observed.trail, failures, routes) : undefined;
    },
    { concurrency: stage.reset ? 1 : stage.session.jobs },
  );

  return all.map((observed, index) => {
    const { evidence, rules, kept } = observed;
    const { findings: confirmed, ...files } = confirmations[index] ?? {};
    const own = new Set(firsts[index]?.map((each) => JSON.stringify(each)));
    const repeated = new Set<string>();
    const verdict = judgeWindowAmong(evidence, rules, (finding) => {
      if (!own.has(JSON.stringify(finding))) {
        if (finding.outcome === 'failed') repeated.add(finding.id);
        return undefined;
      }
      if (finding.outcome !== 'failed') return finding;
      if (isOfCrawl(finding, observed)) {
        return {
          ...finding,
          ...reproduce(finding, wayTo(stage.session, rules.page, evidence, routes)),
        };
      }
      const again = confirmed?.get(faultKey(finding));
      if (again) return { ...finding, source: again.source, steps: again.steps, test: again.test };
      const message = `${finding.message}, but not when tried again in a fresh context`;
      return { ...finding, outcome: 'undecided', message };
    });
    const results = verdict.results.map((result) =>
      result.status === 'pass' && repeated.has(result.id)
        ? { ...result, status: 'not-run' as const, details: ['its failure is reported elsewhere'] }
        : result,
    );
    const isFailed = results.some(({ status }) => status === 'fail');
    return {
      ...verdict,
      results,
      ...(isFailed ? { ...kept, ...files } : kept?.file && { file: kept.file }),
    };
  });
}
