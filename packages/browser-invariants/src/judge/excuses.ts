import { UNKNOWN_HOST } from '../model/browser-errors.js';
import type { WindowEvidence } from '../model/evidence.js';
import type { BrowserFinding } from '../model/finding.js';

const GAVE_UP = /time(?:d )?out|abort/i;
/** What `fetch` and the usual clients say of a request that got no answer. */
const NO_ANSWER = /Failed to fetch|Network ?Error/i;
/** How a sound server turns down values that it does not like. */
const REFUSALS = new Set([400, 401, 403, 409, 412, 422, 429]);

function doubted(finding: BrowserFinding, why: string): BrowserFinding {
  return finding.outcome === 'failed'
    ? { ...finding, outcome: 'undecided', message: `${finding.message}, ${why}` }
    : finding;
}

function isRefusal({ request }: BrowserFinding, typed: readonly string[]): boolean {
  if (!request?.status || typed.length === 0) return false;
  const namesValue = (value: string): boolean =>
    value.length > 2 &&
    [encodeURIComponent(value), new URLSearchParams({ '': value }).toString()].some((form) =>
      request.url.replace(/\?.*/, '').toLowerCase().includes(form.toLowerCase()),
    );
  return REFUSALS.has(request.status) || (request.status === 404 && typed.some(namesValue));
}

/** Takes the blame off the app for what the check itself caused, by blocking or by making up values. */
export function excuse(findings: BrowserFinding[], evidence: WindowEvidence): BrowserFinding[] {
  const { trial, requests } = evidence;
  const isHeld = trial?.followsHeldWrite || evidence.heldMessage || requests.some((r) => r.held);
  const refused = findings.filter((each) => isRefusal(each, trial?.typed ?? []));
  const requestFailed = findings.some(({ request }) => request);

  const lostHost = requests.some(({ failure }) => failure === UNKNOWN_HOST);
  return findings.flatMap((finding) => {
    const { id, message } = finding;
    const isError = id === 'MLA-I1-CONSOLE';
    if (
      refused.includes(finding) ||
      (refused.length > 0 && (isError || id === 'MLA-I3-REJECTED'))
    ) {
      return doubted(finding, 'perhaps because the values were made up');
    }
    if (isError && lostHost && NO_ANSWER.test(message))
      return doubted(finding, 'perhaps because a host was out of reach');
    const lacksCode =
      id === 'MLA-I4-WIRING-MISSING' || (id === 'MLA-EXT-EFFECT' && !finding.source);
    if (evidence.lostScript && lacksCode)
      return doubted(finding, "perhaps because a script's host was out of reach");
    if (!isHeld) return finding;
    if (id === 'MLA-I3-PENDING-TIMEOUT') return [];
    // A held request is never answered, so other errors would have come with an answer too.
    const mayFollow = isError
      ? requestFailed || GAVE_UP.test(message)
      : id === 'MLA-I2-NETWORK'
        ? trial !== undefined
        : id === 'MLA-I3-REJECTED' || id === 'MLA-EXT-PAGE';
    return mayFollow ? doubted(finding, 'perhaps because a write was held back') : finding;
  });
}
