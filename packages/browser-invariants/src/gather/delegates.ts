// A listener is often a library's wrapper. The app's own handler is in one of its closures.
import type { CDPSession } from 'playwright-core';
import { delegatesOf } from '../model/function-text.js';

const MOST_DEPTH = 5;
/** What routes events for a framework does much, and none of it for the app. */
const DISPATCHER = /composedPath/;
const GROUP = 'assay-delegates';

interface Remote {
  objectId?: string;
  type?: string;
  description?: string;
}

interface Member {
  name: string;
  value?: Remote;
}

/** Runs in the page, on the list of a function's scopes that the DevTools protocol gives. */
function lookUp(this: { object: Record<string, unknown> }[], chains: string[][]): unknown[] {
  const found: unknown[] = [];
  for (const chain of chains) {
    let value: unknown;
    for (let at = this.length - 1; at >= 0; at--) {
      const { object = {} } = this[at] ?? {};
      if ((chain[0] ?? '') in object) value = object;
    }
    for (const name of chain) value = (value as Record<string, unknown> | undefined)?.[name];
    found.push(value);
  }
  return found;
}

/** The text of each function that those of a list leave their work to. `list` is an expression. */
export async function findDelegates(session: CDPSession, list: string): Promise<string[]> {
  const membersOf = ({
    objectId = '',
  }: Remote): Promise<{ result: Member[]; internalProperties?: Member[] }> =>
    session.send('Runtime.getProperties', { objectId, ownProperties: true });
  const follow = async (functions: Remote, depth: number): Promise<string[]> => {
    const texts: string[] = [];
    for (const { value } of (await membersOf(functions)).result) {
      if (value?.type !== 'function') continue;
      const { description: text = '' } = value;
      if (DISPATCHER.test(text)) continue;
      if (depth > 0) texts.push(text);
      const chains = depth < MOST_DEPTH ? delegatesOf(text) : [];
      if (chains.length === 0) continue;
      const { internalProperties = [] } = await membersOf(value);
      const objectId = internalProperties.find(({ name }) => name === '[[Scopes]]')?.value
        ?.objectId;
      if (!objectId) continue;
      const { result, exceptionDetails } = await session.send('Runtime.callFunctionOn', {
        ...{ objectId, functionDeclaration: String(lookUp), arguments: [{ value: chains }] },
        silent: true,
      });
      if (!exceptionDetails) texts.push(...(await follow(result, depth + 1)));
    }
    return texts;
  };
  const { result } = await session.send('Runtime.evaluate', {
    expression: list,
    objectGroup: GROUP,
  });
  try {
    return result.objectId ? await follow(result, 0) : [];
  } finally {
    await session.send('Runtime.releaseObjectGroup', { objectGroup: GROUP });
  }
}
