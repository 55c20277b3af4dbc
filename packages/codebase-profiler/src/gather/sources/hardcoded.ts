import type { HardcodedKind } from '../../model/source.js';

const SECRET_NAME =
  /(password|passwd|secret|secret_?key|api_?key|access_?key|(private|signing|encryption|license)_?key|token)$/i;
const ADDRESS_NAME =
  /(base|api|server|backend|service|database|db|webhook)_?(url|uri|host|root)$|(endpoint|dsn)$|^fetch$/i;
const URL_WITH_PASSWORD = /^[a-z][\w+]*:\/\/[^\s:/@]+:[^\s/@${}<%]+@/;
const SERVICE_URL = /^(jdbc:\w+|postgres(ql)?|mysql|mongodb(\+srv)?|rediss?|amqps?):\/\/\w/;
const MACHINE_URL = /^(https?|wss?):\/\/(localhost:\d|\d{1,3}(\.\d{1,3}){3})/;
/** Keys that say who issued them, whatever they are called. */
const ISSUED_KEY =
  /^(Bearer |[sr]k[_-](live|test|proj|ant)?[_-]?|gh[pos]_|glpat-|xox[bp]-|AKIA|AIza|SG\.)(?=.*\d)[\w.-]{16,}$/;
const PLACEHOLDER = /[\s<>{}$%*|]|^(min|max|regex):|xxx|example|your[-_]|placeholder|dummy/i;

/** A shorter word beside a key's name says something about the key, such as its type. */
const SHORTEST_KEY = 10;

/** What kind of configuration a literal is, if any. */
export function hardcodedKind(name: string, value: string): HardcodedKind | undefined {
  if (value.length > 2000) return undefined;
  if (
    URL_WITH_PASSWORD.test(value) ||
    ISSUED_KEY.test(value) ||
    (SECRET_NAME.test(name) && looksSecret(name, value))
  )
    return 'credential';
  if (SERVICE_URL.test(value) || MACHINE_URL.test(value)) return 'service-address';
  if (ADDRESS_NAME.test(name) && /^(https?|wss?):\/\/\w/.test(value)) return 'service-address';
  if (/host$/i.test(name) && /^(?!0\.|127\.)\d{1,3}(\.\d{1,3}){3}$/.test(value))
    return 'service-address';
  return /^(listen|port)$|_port$/i.test(name) && /^\d{4,5}$/.test(value) ? 'port' : undefined;
}

/** Labels, routes and storage keys share these names: `resetPassword = 'reset-password'`. */
function looksSecret(name: string, value: string): boolean {
  if (value.length < 6 || PLACEHOLDER.test(value) || /^[/.#]|:\/\/|[^ -~]/.test(value))
    return false;
  if (/\d/.test(value) && /[a-z]/i.test(value))
    return value.length >= (/token$/i.test(name) ? 16 : 6) && !/^[A-Z\d_]+_[A-Z]+$/.test(value);
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const echoesName =
    letters(name).includes(letters(value)) || letters(value).includes(letters(name));
  const isChosenWord =
    /secret|pass|qwerty|admin|changeme/i.test(value) && !/[A-Z_.]|password./.test(value);
  const isKey =
    /(secret|api_?key|secret_?key)$/i.test(name) &&
    !/^[A-Z]|[._]/.test(value) &&
    value.length >= SHORTEST_KEY;
  return !echoesName && (isChosenWord || isKey);
}

/** A secret's name with a text after it, in any kind of assignment; or a text that is a secret by its look. */
const SUSPECT =
  /(password|passwd|secret|key|token)["']?\]?(?::\s*&?\w+)?\s*(?:=>|:?=|:|\|\||\?\?)\s*(?:\[\]byte\(|b)?["']([^"'\n]{6,200})["']|["']((?:Bearer |[sr]k[_-]|gh[pos]_|xox[bp]-|AKIA|AIza|\w{2,12}:\/\/[\w.-]{1,40}:)[^"'\s]{4,200})["']/gi;

/** Where a text holds credentials that no declaration shows: in an argument, a property or a default. */
export function* credentialsIn(text: string): Generator<number> {
  for (const { 1: ending, 2: value, 3: bare, index } of text.matchAll(SUSPECT)) {
    const before =
      text
        .slice(Math.max(0, index - 200), index)
        .split('\n')
        .at(-1) ?? '';
    if (/^\s*(\/\/|\/?\*|#|>>>)/.test(before)) continue;
    const name = ending ? `${/\w*$/.exec(before.slice(-40))?.[0]}${ending}` : '';
    if (hardcodedKind(name, value ?? bare ?? '') === 'credential') yield index;
  }
}
