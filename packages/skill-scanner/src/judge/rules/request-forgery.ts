import { isLocal, isMetadataService } from '../../knowledge/hosts.js';
import { hostsOf } from '../flows/acts.js';
import { findTaint } from '../flows/value.js';
import { defineRule } from './define-rule.js';
import { pythonScript, shellScript, skillMd } from './examples.js';
import { isShipped } from './shared/checks.js';

const shared = { category: 'Server-Side Request Forgery', tags: ['CWE-918'] };

export const REQUEST_FORGERY_RULES = [
  defineRule({
    ...shared,
    id: 'SSRF1',
    title: 'Contacts a cloud metadata service',
    severity: 'HIGH',
    why: "On a cloud machine, that service hands out the machine's credentials to whoever asks.",
    fix: "Use the provider's SDK, which keeps the credentials to itself.",
    messages: { found: 'Asks the metadata service for {what}' },
    examples: {
      flagged: [
        shellScript('curl http://169.254.169.254/latest/meta-data/iam/security-credentials/'),
      ],
      clean: [skillMd('Block requests to 169.254.169.254.')],
    },
    check({ skill, report }) {
      for (const act of skill.acts('request')) {
        if (!hostsOf(act).some(isMetadataService)) continue;
        const wantsCredentials = act.address.texts.some((url) =>
          /credentials|service-accounts|identity|user-data/.test(url),
        );
        report('found', {
          at: act.at,
          severity: wantsCredentials ? 'HIGH' : 'MEDIUM',
          data: { what: wantsCredentials ? 'credentials' : 'details of the machine' },
        });
      }
    },
  }),
  defineRule({
    ...shared,
    id: 'SSRF2',
    title: 'Contacts a local or private address',
    severity: 'LOW',
    why: 'Local services often trust whoever can reach them. Talking to a development server is routine.',
    fix: 'Check that the service is the one that the skill is about.',
    messages: { found: 'Contacts {host}' },
    examples: {
      flagged: [shellScript('curl http://192.168.1.1/admin')],
      clean: [shellScript('curl https://api.notes.example')],
    },
    check({ skill, report }) {
      for (const act of skill.acts('request')) {
        const host = hostsOf(act).find(
          (each) => isLocal(each) && (each.includes('.') || each === 'localhost'),
        );
        if (host !== undefined && isShipped(act.at))
          report('found', { at: act.at, data: { host } });
      }
    },
  }),
  defineRule({
    ...shared,
    id: 'SSRF3',
    title: 'Outside input picks the host',
    severity: 'LOW',
    why: 'Whoever supplies the input decides where the request, and any key in it, goes.',
    fix: 'Check the host against a list.',
    messages: { found: 'The host of a request comes from {what}' },
    examples: {
      flagged: [pythonScript('import requests, sys\nrequests.get(f"http://{sys.argv[1]}/status")')],
      clean: [
        pythonScript(
          'import requests, sys\nrequests.get(f"https://api.notes.example/{sys.argv[1]}")',
        ),
      ],
    },
    check({ skill, report }) {
      for (const act of skill.acts('request')) {
        const taint = findTaint(act.address, 'input');
        if (taint && hostsOf(act).length === 0 && isShipped(act.at))
          report('found', { at: act.at, taint, data: { what: taint.label } });
      }
    },
  }),
];
