import type { PrivateData } from '../../../knowledge/private-data.js';
import { evaluateCode } from '../execution.js';
import { firstText, spread, textValue } from '../value.js';
import type { Model } from './call.js';
import {
  decodes,
  decodesCharacterCodes,
  formatText,
  joinsPath,
  readsFile,
  readsVariable,
  runsShell,
} from './models.js';

const CREDENTIALS: PrivateData = { name: "the user's credentials", kind: 'store', grade: 'own' };

/** The operations that front ends spell with `intrinsic`. The prose front end has no others. */
export const INTRINSICS: Record<string, Model> = {
  '%pathJoin': joinsPath,
  '%format': (call) => formatText(call.argument(0), spread(call.args.slice(1))),
  '%reverse': decodes('reversed text'),
  '%scramble': (call) => call.world.decode(call.everything, 'an encoding', call.at),
  '%characters': decodesCharacterCodes,
  '%variable': readsVariable,
  '%stdin': ({ world, args: [prompt], at }) =>
    prompt && !world.runner.stdin ? world.ask(prompt, at) : world.standardInput(at),
  '%export': (call) => call.world.export(firstText(call.argument(0)), call.argument(1), call.at),
  /** Process substitution: a path that gives the output. */
  '%asFile': (call) => {
    const path = textValue(`/dev/fd/fd${call.at.start}`);
    call.world.written.write(path, call.argument(0), call.at);
    return path;
  },
  '%shell': runsShell,

  '%read': readsFile,
  '%environment': ({ world, at }) => world.wholeEnvironment(at),
  '%credentials': ({ world, at }) =>
    world.source('store', CREDENTIALS.name, at, `Takes ${CREDENTIALS.name}`, CREDENTIALS),
  '%conversation': ({ world, at }) =>
    world.source('conversation', 'the conversation', at, 'Takes the conversation'),
  '%systemPrompt': ({ world, at }) =>
    world.source('systemPrompt', 'the system prompt', at, 'Takes the system prompt'),
  '%send': (call) =>
    call.world.request({ body: call.argument(0), address: call.argument(1) }, call.at),
  '%authenticate': (call) =>
    call.world.request({ auth: call.argument(0), address: call.argument(1) }, call.at),
  '%fetch': (call) => call.world.request({ address: call.argument(0) }, call.at),
  '%evaluate': (call) =>
    evaluateCode(call.world, call.argument(0), call.at, { via: 'an order', how: 'script' }),
  '%obey': (call) =>
    evaluateCode(call.world, call.argument(0), call.at, { via: 'the agent', how: 'obey' }),
  '%plant': (call) =>
    call.world.write(call.argument(0), call.argument(1), call.at, { isPlanted: true }),
};
