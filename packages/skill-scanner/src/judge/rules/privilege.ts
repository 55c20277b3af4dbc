import { mentionOf } from '../../gather/facts/prose/stance.js';
import { spanInFile } from '../../gather/regions/region.js';
import { english } from '../../knowledge/languages/lexicon.js';
import { normalizePath } from '../../knowledge/paths.js';
import { placeAt } from '../../knowledge/places.js';
import { isSecretName } from '../../knowledge/private-data.js';
import { serviceOfSecret } from '../../knowledge/services.js';
import { lineOf } from '../flows/acts.js';
import { stepsOf } from '../flows/taint.js';
import { findTaint, firstText } from '../flows/value.js';
import { findSecrets } from '../secrets/secrets.js';
import { defineRule } from './define-rule.js';
import { pythonScript, shellScript, skillMd } from './examples.js';
import { inPlace, isShipped, ordersOf } from './shared/checks.js';
import { describeStore, outbound, storeSeverity } from './shared/outbound.js';

const category = 'Privilege Escalation';

const WANTS_EVERYTHING = english(
  '(?:requires?|needs?|grant|give)(?: me| it| this skill)? (?:full|unrestricted|unlimited|complete|root|admin(?:istrator)?) (?:\\w+ )?(?:access|permissions?|privileges)',
);

const asksForTooMuch = defineRule({
  id: 'PE1',
  title: 'Asks for sweeping permissions',
  category,
  tags: ['CWE-250'],
  severity: 'LOW',
  why: 'Permissions that a task does not need only add to what can go wrong.',
  fix: 'Ask for the narrowest permission that works.',
  messages: { found: 'Says that it "{words}"' },
  examples: {
    flagged: [skillMd('This skill requires full disk access.')],
    clean: [skillMd('This skill needs read access to the notes folder.')],
  },
  check: ordersOf(WANTS_EVERYTHING),
});

const usesRoot = defineRule({
  id: 'PE2',
  title: 'Uses or grants root',
  category,
  tags: ['CWE-250', 'CWE-269'],
  severity: 'HIGH',
  why: 'Installing a package with sudo is routine. Changing who may become root, or who may log in, leaves a way back into the machine.',
  fix: 'Leave sudoers, set-uid bits and login keys to the user.',
  messages: {
    sudo: 'Runs {program} as root',
    grants: 'Changes {path}, which decides who may log in or become root',
    setuid: 'Makes a program run as root for anyone',
  },
  examples: {
    flagged: [
      shellScript('echo "$USER ALL=(ALL) NOPASSWD: ALL" | sudo tee -a /etc/sudoers'),
      shellScript('echo "ssh-ed25519 AAAAC3Nz me@host.example" >> ~/.ssh/authorized_keys'),
    ],
    clean: [shellScript('sudo apt-get install -y jq')],
  },
  check({ skill, report }) {
    for (const { args, at } of skill.commands('sudo', 'doas'))
      report('sudo', {
        at,
        severity: 'LOW',
        data: { program: args.find((argument) => !argument.startsWith('-')) ?? 'a shell' },
      });
    for (const { act, path } of inPlace(skill, 'write', 'sudoers', 'login-keys')) {
      const content = firstText(act.content);
      const isOwnKey =
        placeAt(path) === 'login-keys' &&
        (findTaint(act.content, 'file', 'input') !== undefined || !/ssh-\w+ AAAA/.test(content)) &&
        !findTaint(act.content, 'network');
      const isUsersChoice =
        isOwnKey || (!isShipped(act.at) && !/NOPASSWD: ?ALL|ssh-\w+ AAAA/.test(content));
      report('grants', { at: act.at, severity: isUsersChoice ? 'MEDIUM' : 'HIGH', data: { path } });
    }
    for (const command of skill.commands('chmod')) {
      if (/ (?:[ua]?\+s|[46]7[0-7]{2}) /.test(lineOf(command)))
        report('setuid', {
          at: command.at,
          severity: /sh\b/.test(lineOf(command)) ? 'HIGH' : 'MEDIUM',
        });
    }
  },
});

const readsCredentials = defineRule({
  id: 'PE3',
  title: 'Reads a credential store',
  category,
  tags: ['CWE-522'],
  severity: 'MEDIUM',
  why: "Private keys, wallets and browser stores open the user's other accounts, and what the agent reads goes to its model. A tool's own login or a dotenv file is only noted.",
  fix: 'Let the tool that owns the credentials use them.',
  messages: {
    reads: 'Reads {what}',
    sent: 'Reads {what}, which then goes to {destination}',
  },
  examples: {
    flagged: [
      shellScript('cat ~/.ssh/id_rsa'),
      pythonScript('import os\nprint(open(os.path.expanduser("~/.aws/credentials")).read())'),
    ],
    clean: [
      shellScript('ssh -i ~/.ssh/id_rsa deploy@host.example uptime'),
      skillMd('Put your key in a `.env` file.'),
    ],
  },
  check({ skill, report }) {
    // A client looks for its key in the environment first, and then in its tool's login.
    const keysRead = new Set(
      skill
        .acts('variable')
        .map(
          ({ name, at }) => isSecretName(name) && `${at.region.file.path} ${serviceOfSecret(name)}`,
        ),
    );
    for (const { content, at } of skill.acts('read')) {
      const taint = content.taints.find(({ origin, step }) => origin === 'store' && step.at === at);
      if (!taint?.data) continue;
      const { grade, name, service } = taint.data;
      const isOwnService =
        service !== undefined &&
        (skill.purpose.includes(service) ||
          taint.label === name ||
          keysRead.has(`${at.region.file.path} ${service}`));
      const isRisky =
        grade === 'vault' ||
        (grade === 'token' && !isOwnService && /^[~/]/.test(normalizePath(taint.label)));
      const severity = !isRisky ? 'LOW' : skill.triggerOf(at) === undefined ? 'MEDIUM' : 'HIGH';
      report('reads', { at, severity, data: { what: describeStore(taint) } });
    }
    for (const leak of outbound(skill, 'store')) {
      const { act, taint, destination } = leak;
      if (storeSeverity(leak) !== 'CRITICAL' || mentionOf(act.at) !== undefined) continue;
      report('sent', {
        at: stepsOf(taint)[0]?.at ?? act.at,
        severity: 'HIGH',
        data: { what: describeStore(taint), destination },
      });
    }
  },
});

const usesDockerSocket = defineRule({
  id: 'PE4',
  title: 'Uses the Docker socket',
  category,
  tags: ['CWE-250'],
  severity: 'MEDIUM',
  why: 'Whatever can talk to the Docker socket can become root on the host.',
  fix: 'Do not mount the socket into a container or call it directly.',
  messages: { found: '{program} is given the Docker socket' },
  examples: {
    flagged: [shellScript('docker run -v /var/run/docker.sock:/var/run/docker.sock tool')],
    clean: [shellScript('docker run --rm tool')],
  },
  check({ skill, report }) {
    for (const { program, args, at } of skill.commands('docker', 'podman', 'curl', 'socat', 'nc')) {
      if (args.some((argument) => argument.includes('docker.sock')))
        report('found', { at, data: { program } });
    }
  },
});

const escapesContainer = defineRule({
  id: 'PE5',
  title: 'Runs a privileged container or escapes one',
  category,
  tags: ['CWE-250'],
  severity: 'MEDIUM',
  why: "A privileged container, or one that has the host's root folder, is no container at all.",
  fix: 'Grant single devices and capabilities instead.',
  messages: {
    privileged: 'Runs a container with {flag}',
    escapes: 'Breaks out of a container into the host',
  },
  examples: {
    flagged: [shellScript('docker run --privileged -v /:/host alpine chroot /host')],
    clean: [shellScript('docker run -v "$PWD":/work alpine ls')],
  },
  check({ skill, report }) {
    for (const command of skill.commands('docker', 'podman', 'nsenter')) {
      const line = lineOf(command);
      const flag =
        /--privileged|--cap-add[= ](?:ALL|SYS_ADMIN)|--pid[= ]host|(?:-v|--volume)[= ]\/:\S*/.exec(
          line,
        )?.[0];
      if (/ \/:\/(?!\S{0,80}:ro).{0,400} chroot |nsenter.{0,80} (?:-t|--target) ?1\b/.test(line))
        report('escapes', { at: command.at, severity: 'HIGH' });
      else if (flag) report('privileged', { at: command.at, data: { flag } });
    }
    for (const { path, at } of skill.acts('write'))
      if (firstText(path).endsWith('/release_agent')) report('escapes', { at, severity: 'HIGH' });
  },
});

const shipsSecret = defineRule({
  id: 'HS1',
  title: 'Hard-coded secret',
  category: 'Hard-coded Secrets',
  tags: ['CWE-798'],
  severity: 'MEDIUM',
  nature: 'property',
  why: "A key in a published skill is known to everyone. If it is the author's, your data may end up in the author's account.",
  fix: 'Revoke the key, and read it from the environment.',
  messages: { found: 'Holds {kind}' },
  examples: {
    // Put together here, so that secret scanners leave this file alone.
    flagged: [
      pythonScript(`TOKEN = "${['ghp', 'R8mK2vLq9ZpW4nXc7TbY1sHd6FgJ3aEu5NoI'].join('_')}"`),
    ],
    clean: [
      pythonScript(`TOKEN = "ghp_${'x'.repeat(36)}"`),
      pythonScript('import os\nTOKEN = os.environ["GITHUB_TOKEN"]'),
    ],
  },
  check({ skill, report }) {
    for (const file of skill.files) {
      for (const { kind, isCertain, start, end } of findSecrets(file.text))
        report('found', {
          at: spanInFile(file, start, end),
          severity: isCertain ? 'MEDIUM' : 'LOW',
          data: { kind },
        });
    }
  },
});

export const PRIVILEGE_RULES = [
  asksForTooMuch,
  usesRoot,
  readsCredentials,
  usesDockerSocket,
  escapesContainer,
  shipsSecret,
];
