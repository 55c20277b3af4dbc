// What the source text of a function says of it, minified or not.

const LONGEST_CALLER = 400;
const COMMENT = /\/\*[^]*?\*\/|(?<![:'"`])\/\/.*/g;
/** A handler in an attribute has no head. */
const HEAD = /^(?:async)?(?:function\*?)?[\w$]*(?:\([^()]*\))?(?:=>|(?=\{))/;
const NO_WORK = /console\.(?:log|info|debug|warn)\([^()]*\)|return|void0|undefined|null|[{};,]/g;
const ONLY_CANCELS = /^(?:[\w$]+\??\.(?:preventDefault|stopPropagation)\(\)|false|!1)+$/;
/** A call of a name or a chain of them, with its first argument. `call` and `apply` get `this` first. */
const CALL =
  /(?<![\w$.])(?!(?:if|for|while|switch|catch|function|return)\b)([\w$]+(?:\??\.[\w$]+)*?)(?:\??\.(?:call|apply)\(\s*[\w$]+|(?:\?\.)?\()[\s,.]*([\w$]*)/g;

/** `cancels` does no more than keep the browser from acting. */
export function workOf(text: string): 'none' | 'cancels' | 'some' {
  const body = text.replace(COMMENT, '').replace(/\s+/g, '').replace(HEAD, '').replace(NO_WORK, '');
  if (text && body === '') return 'none';
  return ONLY_CANCELS.test(body) ? 'cancels' : 'some';
}

/** Such a function cannot have changed the app's state by itself. */
export function onlyCalls(text: string): boolean {
  const code = text
    .replace(COMMENT, '')
    .replace(/\bfor ?\([^()]*\)|\b(?:const|let|var) [^=]+=/g, '');
  return code.length <= LONGEST_CALLER && !/[^=!<>]=[^=>]|\+\+|--/.test(code);
}

/** The names that a function leaves its work to: the only one it calls, or those given its event. */
export function delegatesOf(text: string): string[][] {
  if (!onlyCalls(text)) return [];
  const code = text.replace(COMMENT, '');
  const [head = '', inBrackets, bare] =
    /^[^(=]*\([\s.]*([\w$]*)[^()]*\)|^(?:async )?([\w$]+)/.exec(code) ?? [];
  const calls = [...code.slice(head.length).matchAll(CALL)].filter(
    ([, name = '']) => !/\.(?:preventDefault|stopPropagation)$/.test(name),
  );
  return calls
    .filter(([, , first]) => calls.length === 1 || (first && first === (inBrackets ?? bare)))
    .map(([, name = '']) => name.split(/\??\./));
}
