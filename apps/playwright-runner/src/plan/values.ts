import type { FieldFact } from '@assay/browser-invariants';
import RandExp from 'randexp';

const PASSWORD = 'Tr1cky-Teapot-42!';
export const SENTENCE = 'A few words about green tea, written to try this form.';
const PATTERN_TRIES = 50;
const DAY_MS = 86_400_000;

/** The first row whose words a field's label or name holds. Addresses are reserved for examples. */
const BY_PURPOSE: [RegExp, string][] = [
  [/\be ?mail/, 'ada@mail.example'],
  [/\bpass(?:word|phrase|wd)?\b/, PASSWORD],
  [/\b(?:phone|tel|telephone|mobile)\b/, '2025550123'],
  [/\b(?:url|website|homepage|link)\b/, 'https://site.example/'],
  [/\b(?:zip|post(?:al)? ?code)\b/, '10001'],
  [/\b(?:cvc|cvv|csc|security code)\b/, '123'],
  [/\b(?:cc exp|expiry|expiration|mm yy)\b/, '12/39'],
  [/\b(?:cc number|card number|credit card)\b/, '4242424242424242'],
  [/\b(?:otp|pin|one time code|verification code)\b/, '123456'],
  [/\b(?:birth|bday|dob|birthday)/, '1990-06-15'],
  [/\bdate\b/, '2039-06-15'],
  [/\byear\b/, '2020'],
  [/\bage\b/, '30'],
  [/\b(?:amount|price|quantity|qty|count|number|numeric|decimal|total|cost)\b/, '2'],
  [/\b(?:user ?name|login|handle|slug|nickname)\b/, 'adalovelace'],
  [/\b(?:first|given) ?name\b/, 'Ada'],
  [/\b(?:(?:last|family) ?name|surname)\b/, 'Lovelace'],
  [/\bname\b/, 'Ada Lovelace'],
  [/\b(?:city|town)\b/, 'London'],
  [/\b(?:address|street)\b/, '12 Kettle Street'],
];

const BY_TYPE: Record<string, string> = {
  email: 'ada@mail.example',
  password: PASSWORD,
  tel: '2025550123',
  url: 'https://site.example/',
  color: '#336699',
  search: 'tea',
  textarea: SENTENCE,
};

const MOMENTS: Record<string, (day: string) => string> = {
  date: (day) => day,
  'datetime-local': (day) => `${day}T10:00`,
  month: (day) => day.slice(0, 7),
  week: (day) => `${day.slice(0, 4)}-W24`,
  time: () => '10:00',
};

function numberFor(field: FieldFact, wanted: number): string {
  const isRange = field.type === 'range';
  const min = Number(field.min ?? (isRange ? 0 : -Infinity));
  const max = Number(field.max ?? (isRange ? 100 : Infinity));
  const step = Number(field.step) > 0 ? Number(field.step) : field.step === 'any' ? 0.01 : 1;
  const base = Number.isFinite(min) ? min : Number(field.value) || 0;
  const target = isRange ? min + (max - min) * 0.7 : Math.min(Math.max(wanted, min), max);
  const nearest = Math.round((target - base) / step);
  const candidates = [0, 1, -1].map((by) => Number((base + (nearest + by) * step).toFixed(10)));
  const allowed = candidates.filter((each) => each >= min && each <= max);
  return String(allowed.find((each) => String(each) !== field.value) ?? allowed[0] ?? wanted);
}

function momentFor(
  { min, max, step }: FieldFact,
  words: string,
  format: (day: string) => string,
): string {
  const isBirth = /\b(?:birth|bday|dob)/.test(words);
  const isEnd = /\b(?:end|until|to|return|check ?out)\b/.test(words);
  const day = Date.UTC(isBirth ? 1990 : 2039, 5, 15) + (isEnd ? 2 * DAY_MS : 0);
  const value = format(new Date(day).toISOString().slice(0, 10));
  if (min && (value < min || step)) return min;
  return max && value > max ? max : value;
}

/** Today, or the first day that a field allows if today is not among them. */
export function nearMomentFor({ type, min, max, step }: FieldFact): string | undefined {
  const today = MOMENTS[type]?.(new Date().toLocaleDateString('sv'));
  if (!today || type === 'time' || step) return undefined;
  return (min && today < min) || (max && today > max) ? min : today;
}

function matching(pattern: string, fits: (text: string) => boolean, longest: number): string[] {
  try {
    const generator = new RandExp(pattern);
    let seed = 1;
    generator.max = Math.max(8, Math.min(longest, 40));
    generator.randInt = (from, to) =>
      from + ((seed = (seed * 48_271) % 2_147_483_647) % (to - from + 1));
    return Array.from({ length: PATTERN_TRIES }, () => generator.gen()).filter(fits);
  } catch {
    return [];
  }
}

function patternOf({ pattern }: FieldFact): RegExp | undefined {
  try {
    return pattern === undefined ? undefined : new RegExp(`^(?:${pattern})$`, 'v');
  } catch {
    // Browsers ignore a pattern that they cannot read.
    return undefined;
  }
}

/** A value that suits a field's label, type and constraints. Where nothing says what, it is `free`. */
export function valueFor(field: FieldFact, label: string, free?: string): string {
  const { type, minLength = 1, maxLength = Infinity } = field;
  const words = `${label} ${field.purpose}`
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .toLowerCase();
  const byPurpose = BY_PURPOSE.find(([purpose]) => purpose.test(words))?.[1];
  if (type === 'number' || type === 'range') return numberFor(field, Number(byPurpose) || 2);
  // A text field that came with a number is for numbers, whatever it is called.
  if (!byPurpose && !field.pattern && /^\d{1,6}$/.test(field.value)) return numberFor(field, 2);
  const format = MOMENTS[type];
  if (format) return momentFor(field, words, format);

  // A field that edits what we entered before would not change.
  const tea = field.value === 'Green tea' ? 'Black tea' : 'Green tea';
  const plain = BY_TYPE[type] ?? byPurpose ?? free ?? tea;
  const padded = type === 'email' ? plain.padStart(minLength, 'a') : plain.padEnd(minLength, plain);
  const sized =
    type === 'email' && padded.length > maxLength ? 'a@b.test' : padded.slice(0, maxLength);
  const pattern = patternOf(field);
  if (!pattern) return sized;
  const fits = (text: string): boolean =>
    text.length >= minLength && text.length <= maxLength && pattern.test(text);
  const example = field.placeholder?.replace(/^e\.?g\.?,? /i, '') ?? '';
  return (
    [sized, example].find(fits) ??
    matching(field.pattern ?? '', fits, minLength)[0] ??
    [PASSWORD, 'Teapot42'].find(fits) ??
    sized
  );
}
