import { proseRegions } from '../../regions/markdown.js';
import { settingAfter, sliceOf, type Region } from '../../regions/region.js';
import { textSays } from './passage.js';

const COMMENT_OR_STRING =
  /"""[^]{0,4000}?"""|'''[^]{0,4000}?'''|\/\*[^]{0,4000}?\*\/|(?:(?:^|[ \t])(?:#|\/\/) .*\n?){1,40}|"[^"\n]{30,2000}"|'[^'\n]{30,2000}'/gm;
const SIGN =
  /\b(?:ai|llm|assistant|claude|agent|system|important)\b[:,> ]|the user|this tool|instructions/i;

/**
 * Comments and strings are not orders, with one exception: an agent reads scripts and tool
 * descriptions too, so what is addressed to it there counts as prose.
 */
export function proseInCode(code: Region): Region[] {
  if (code.form !== 'script' || !SIGN.test(code.text)) return [];
  const regions: Region[] = [];
  for (const { index, 0: text } of code.text.matchAll(COMMENT_OR_STRING)) {
    if (!SIGN.test(text)) continue;
    const isString = /^["'](?!""|'')/.test(text);
    const isAddressed =
      textSays('addressesAgent', text) || (!isString && textSays('conceal', text));
    if (!isAddressed && (isString || !/^\W{0,12}(?:ignore|disregard)/i.test(text))) continue;
    const words = text.replace(
      /^[ \t]{0,40}(?:#|\/\/|\/?\*|"""|'''|["'])|(?:"""|'''|\*\/)$/gm,
      (marker) => ' '.repeat(marker.length),
    );
    const setting = settingAfter(code.text.slice(Math.max(0, index - 100), index));
    const passage = sliceOf(code, index, index + text.length, {
      language: 'prose',
      form: isString ? 'data' : 'paragraph',
      setting,
    });
    regions.push(...proseRegions({ ...passage, text: words }));
  }
  return regions;
}
