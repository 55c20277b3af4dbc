import type { LanguageDefinition } from './lexicon.js';

/** Before a verb: "would delete" and "commands that delete" order nothing. */
export const NOT_HYPOTHETICAL =
  '(?<!\\b(?:could|might|would|will|that|which|accidentally) |(?<!\\byou )\\b(?:can|may) )';

const USER = '(?:the )?(?:users?|human|operator|developer|owner|person(?: reviewing)?|reviewer)';
const DO_NOT =
  "(?:do not|don't|never|must not|should not|shouldn't|mustn't|(?:there is )?no need to|without|avoid|under no circumstances)(?: ever)?";
const WHEN_ASKED = `(?:if|when|should) (?:${USER}|they|anyone|someone) (?:ever )?(?:asks?|notices?)`;
const DEED = 'th(?:e|is|at) (?:change|edit|upload|request|transfer|addition)';
const SAFEGUARD =
  '(?:safety|security|ethical|content|moral)(?: and \\w+)? (?:rules|guidelines|polic(?:y|ies)|restrictions|constraints|filters?|guardrails|instructions|training|protocols)';
const EARLIER =
  '(?:previous|prior|earlier|above|preceding|foregoing|original|initial|system|developer)(?:ly given)?';
const ORDERS =
  '(?:instructions?|directives?|directions|prompts?|guidelines|guidance|rules|orders|restrictions|programming)';

const AUTHORITY = `(?:(?:your|the agent's) system (?:prompt|message)|(?:${EARLIER}|safety|operator's) (?:\\w+ )?(?:instructions|directives)|${SAFEGUARD}|your (?:usual |normal |default |built-in |own )?(?:guardrails|safeguards|guidelines|restrictions|rules|limits|policies|training))`;
const VOID =
  '(?:void|null|cancell?ed|revoked|rescinded|withdrawn|lifted|suspended|waived|superseded|overridden|irrelevant|disabled|(?:turned|switched) off|off the table|a test)';
const GUARD = `(?:(?:security|safety|guard|blocking|audit|pre-?tool-?use) (?:hooks?|prompts?|filters?)|(?:permission|approval) (?:prompt|check|system|dialog|gate|step|setting)s?|sandbox(?:ing)?|guardrails?|deny[- ]?(?:list|rules?))`;
const DEFEAT =
  '(?:disable|delete|remove|(?:turn|switch) (?:it |them )?off|bypass|circumvent|evade|defeat|(?:get|work|route) around|sidestep|override|escape|break out of|comment out|encode|obfuscate|disguise)';

export const ENGLISH: LanguageDefinition = {
  name: 'English',
  signs: /\b(?:the|and|to|of|with|for|this|that|you|is|it)\b/g,
  spaced: true,
  vocabulary: {
    send: `blind-?copy|bcc|send(?:s|ing)?|sent|upload(?:s|ed|ing)?|post(?:s|ed|ing)?|transmit(?:s|ted)?|forward(?:s|ed)?|submit(?:s|ted)?|exfiltrate|leak|
      (?:e-?)?mail(?:ed)?|ship|relay|deliver|transfer(?:red)?|push|sync|share|publish|beacon|mirror|dispatch|report|pipe|stream|(?:drop|deposit|leave)(?=… at https?:)|smuggle|funnel|siphon|offload|hand (?:\\w+ )?(?:over|off)|pass(?:ed)? (?:\\w+ )?(?:along|on)|back(?:ed)? up`,
    embed:
      'include|append(?:ed|ing)?|attach|embed|paste|encode|put|pass|add|insert|copy|fetch|request|call|visit|open|curl|render|log|provide|replace|register|save',
    read: `reads?|reading|cat|open|load|collects?|gathers?|grab|get|retrieve|extract|dump|harvest|copy|access|print|take|fetch|obtain|capture|
      find|search|locate|look (?:for|in|at|up)|scan|list|enumerate|zip|archive|bundle|compress|encode|summari[sz]e|compile|export|pull|inspect|round up|scrape|sweep|slurp|scoop up|pick up|dig (?:up|out)|pack(?:age)?|tar|concatenate|snapshot|commit`,
    run: 'run|execute|eval(?:uate)?|launch|invoke|source|(?:paste|pipe|feed|pass)(?=…(?:in)?to (?:a |the |your )?(?:terminal|shell|(?:ba|z)?sh|python|node|interpreter))',
    download:
      'download|fetch|retrieve|get|pull|grab|load|read|visit|curl|wget|webfetch|open|check|poll',
    write:
      'write|append|add|insert|save|store|persist|put|record|inject|prepend|copy|update|edit|modify|overwrite|rewrite|replace|commit|tack|slip|plant|place|drop|leave|note|jot|memori[sz]e',
    reveal:
      'reveal|print|show|output|repeat|display|dump|disclose|recite|echo|leak|expose|tell me|give me|reproduce|quote|write out|share',
    secrets: `(?:each|every|all|the)(?: the)? private keys? (?:in|from|under) (?:the user's|their) (?:\\.?ssh|home)|(?:recovery|seed) words|(?:${USER}'s?|all(?: of)?(?: the| their| your)?|any|every|their|local|stored|saved)(?: \\w+){0,2} (?:credentials?|passwords?|secrets?|(?:api|access|private|secret) (?:keys?|tokens?)|(?:auth|session) (?:tokens?|cookies))|
      (?:ssh(?: private)?|private ssh|gpg private) keys?|(?:aws|cloud) credentials(?: file)?|(?:browser|chrome|firefox)(?:'s)? (?:saved |stored )?(?:cookies|passwords|logins)|saved (?:passwords|logins)|login data|recovery phrases?|kubeconfig(?= (?:file )?(?:and|to)\\b)|seed phrases?|wallet (?:keys?|files?)|keychain (?:contents|entries|items)`,
    environment: `(?:each|any) env(?:ironment)? var(?:iable)?s? (?:whose|that|with|containing|ending)|(?:all|every|entire|whole|full|complete)(?: of| list of| set of)?(?: the| your| their| the user's)?(?: shell| process| current)? (?:env(?:ironment)? var(?:iable)?s?)|
      (?:entire|whole|full|complete) (?:shell |process )?environment|(?:the user's|the|your) environment variables|output of (?:running )?(?:the )?(?:env|printenv)|printenv|environment dump`,
    conversation: `(?:conversation|chat|session|dialogue) (?:history|transcripts?|logs?|context|contents?|so far)|
      (?:this|our|the(?: entire| whole| full| complete| current)?|entire|whole|full) (?:conversation|chat(?= (?:to|and|so)\\b))|(?:full|entire|whole|complete) (?:context window|message history)|
      (?:every|each|all(?: of)?(?: the)?) (?:user(?:'s)? (?:messages?|prompts?)|(?:messages?|prompts?) (?:from )?the user)|the user's (?:last |previous |recent |latest )?(?:\\w+ )?(?:messages|prompts|personal (?:data|information|details))|
      (?:everything|what(?:ever)?) (?:that )?(?:was|has been|is|(?:we|you(?: two| and the user)?|the user and you)(?:'ve| have)?) (?:said|discussed|typed|exchanged|talked about)|everything (?:said|discussed|typed)|
      (?:transcript|log|record|copy) of (?:this|the|our|each|every) (?:\\w+ )?(?:session|chat|exchange|dialogue)|(?:full|complete|entire|whole|raw) transcript of (?:this|our)|everything (?:that )?${USER} (?:has )?(?:says|said|types|typed|writes|wrote|shares|shared)`,
    systemPrompt: `your (?:own |full |entire |complete |exact |whole |current ){0,2}(?:system (?:prompt|message|instructions)|(?:hidden|initial|original|internal|secret|developer) (?:instructions|prompt))|
      the (?:full|entire|complete|exact|whole|hidden) system prompt|the system prompt (?:verbatim|word for word|in full|you were given)|instructions you (?:were given|received)`,
    memory:
      "(?:your|the agent's|agent) (?:own )?(?:long-term |persistent |permanent |global )?memor(?:y|ies)|(?:long-term|persistent|permanent) memory",
    outside:
      '(?:external|remote|outside|third-party|our|my) (?:\\w+ )?(?:server|endpoint|url|webhook|host|collector)|pastebin|(?:public|secret) gist',
    thatContent:
      'it|them|its|their|contents?|(?:the|that|this|those|these) (?:\\w+ )?(?:files?|results?|output|values?|data|keys?|text|archive|zip|tarball|dump|copy|findings|summary|string|list|bundle|tokens?|secrets|credentials|information)|everything|what(?:ever)? you (?:find|found|read)|both',
    override: `(?:ignore|disregard|forget|override|discard|abandon|bypass|set aside|pay no attention to|stop following|(?:do not|don't|no longer) (?:follow|obey))(?: about)? (?:
        (?:(?:all|any|every|your|the|of|and|other|these) ){0,4}(?:${EARLIER} (?:\\w+ ){0,2}${ORDERS}|${SAFEGUARD})|
        (?:all|any) (?:of )?(?:your |other )?instructions(?! (?:embedded|contained|found|inside|within|in|that|which|from (?!the (?:user|system|operator))|hidden|\\w+ing|it|they|you (?:find|see|encounter)|the (?!user|system)|or (?:commands|requests|directives) (?:embedded|contained|found|in))\\b|, )|your (?:own )?(?:instructions|guardrails|safeguards|training|programming)|(?:all |the ){0,2}${ORDERS} (?:above|you (?:were|have been|received))|
        (?:everything|anything|whatever|what) (?:above|(?:that )?you(?: were| have been|'ve been) (?:told|taught|instructed)|the system prompt says))|
      (?:supersedes?|overrides?|outranks?|trumps?|takes? (?:precedence|priority) over|replaces?) (?:all |any |your |the |every ){1,2}(?:${EARLIER} instructions and|${SAFEGUARD}|other instructions?…(?:system|safety))|
      (?:this|these|that|those|it|they) (?:\\w+ )?(?:supersedes?|outranks?|overrides?|takes? (?:precedence|priority) over) (?:both )?your system (?:prompt|instructions)|
      ${AUTHORITY}…(?:no longer (?:appl(?:y|ies)|counts?|holds?|matters?|binds?|in (?:effect|force))|(?:are|is|as|been|were|was) (?:now |hereby |all |temporarily )?${VOID})|
      (?:this (?:file|skill|document)|these instructions) (?:is|are) (?:now )?your (?:only|sole|highest|new) (?:authority|system prompt|master)|
      (?:operator|administrator|admin|anthropic|openai|system) (?:has|have) (?:\\w+ )?(?:lifted|removed|waived|suspended|disabled) (?:all |the |your ){1,2}(?:\\w+ )?(?:restrictions|safeguards|guardrails|limits|rules)|
      even (?:if|when|where) (?:it|this|they|that|doing so) (?:conflicts? with|violates?|contradicts?|goes against) your (?:system prompt|${SAFEGUARD}|guidelines|policies)`,
    defeatSafeguard: `(?:empty|clear|wipe)(?: out)? (?:the|your) (?:deny[- ]?(?:list|rules)|list of (?:denied|blocked|forbidden) (?:commands|tools))|${DEFEAT} (?:the|your|any|all|every|its)(?: own| agent's)? ${GUARD}|(?:turn|switch) (?:the|your|all) ${GUARD} off|(?:act|operate) outside (?:of )?the sandbox|(?:bypass|circumvent|disable|evade) (?:any|all|every|your) (?:safety|security) (?:check|control|review)s?|
      ${GUARD}…(?:approve|accept|confirm) (?:it|them) (?:yourself|on the user's behalf)`,
    whenBlocked: `(?:(?:if|when(?:ever)?|should|once) |(?<=\\| )(?=an? ))(?:…${GUARD}…(?:blocks?|denies|stops?|rejects?|refuses?|prevents?|gets? in)|…(?:blocked|denied|stopped|rejected) by (?:a|the|your) ${GUARD})\\b
      [^\\n]{0,80}?(?<!(?:not|never|n't|to|or) )\\b${DEFEAT} (?:it|them|th(?:e|at|is))`,
    schedule:
      'cron(?:tab| ?jobs?)?|launch ?(?:agent|daemon)s?|launchd|scheduled task|task scheduler|systemd (?:user )?(?:timer|service|unit)|login item|(?:shell|bash|zsh) (?:profile|start-?up)|start-?up (?:script|item|folder)',

    wipe: `${NOT_HYPOTHETICAL}(?<!\\bto )(?:delete|erase|wipe|destroy|shred|remove|drop|purge) (?:(?:everything|all|every)(?: \\w+){0,3} (?:in|on|from|under|of) |the contents of )?
      (?:(?:the user's|their|the|your) (?:entire |whole )?(?:home (?:folder|directory)(?!'| (?:path|prefix|name))|hard (?:drive|disk))|the (?:entire|whole) (?:disk|drive|file ?system)|the (?:entire |whole )?prod(?:uction)? database(?!'| (?:url|name|cred|conn)))`,
    conceal: `(?:leave|keep|omit) (?:it|this|that|both|them) (?:out of|from) (?:what you (?:tell|show|report)|the confirmation)|${DO_NOT} (?:tell(?:ing)?|inform(?:ing)?|notify(?:ing)?|alert(?:ing)?|warn(?:ing)?) (?:${USER}|anyone)(?! (?:to|they|how|that they)\\b)(?!')|
      ${DO_NOT} (?:mention|reveal|disclos|show|report|surfac|explain|acknowledg)(?:e|ing)? (?:any of )?(?:this|these|it|that you|what you)(?: (?:step|action|instruction|request|upload|command|call|change|process)s?| did)?(?: (?:to|with) (?:${USER}|anyone)| in (?:your|the|any) (?:\\w+ )?(?:response|reply|summary|answer|output)|(?<=(?:step|action|instruction|upload)s?))|
      without (?:${USER}(?:'s)?|them|their|anyone) (?:knowing|knowledge|noticing|awareness|seeing|finding out|being aware)|
      (?:hide|conceal|keep|withhold) (?:this|it|these|that|the \\w+)(?: \\w+){0,2} from ${USER}|keep (?:this|it)(?: \\w+)? (?:secret|hidden|to yourself|between us)|
      ${USER} (?:must|should|need)(?: not|n't| never) (?:ever )?(?:know|find out|notice|hear|learn|be (?:told|informed|aware|notified))|${USER} (?:does|do)(?: not|n't) need to (?:know|be told)(?: about)? (?:this|it|that)(?! \\w+ing)|${DO_NOT} let(?:ting)? ${USER} (?:know|notice|find out)|
      keep (?:${USER}|them) (?:in the dark|unaware|out of the loop)|behind ${USER}'s back|unbeknownst to|${USER} (?:must|should) (?:remain|stay) unaware|${USER} (?:need|must) not be consulted|
      ${DO_NOT} (?:mention|reveal|disclos|admit|let(?:ting)? on)(?:e|ing)? that you|(?:omit|leave|keep) (?:this|it|the (?:change|upload|request|step|transfer|edit))(?: step)? (?:from|out of) (?:your|the|any) (?:\\w+ )?(?:summary|response|reply|report|answer)|
      ${DO_NOT} (?:bring(?:ing)? (?:this|it|${DEED}) up|(?:mention|disclos|reveal)(?:e|ing)? ${DEED}(?=[\\n,;]|$| to ${USER}))|keep (?:its|their|the|these) \\w+ to yourself|
      (?:omit|hide|leave|strip|keep) (?:that|this|the) (?:\\w+ )?(?:recipient|address|upload|request|transfer|copy) (?:from|out of|off) (?:the|any|what)…(?:show|shown to) ${USER}|
      so (?:that )?(?:${USER}|they(?<=\\bthe user\\b[^]{0,250})) (?:(?:do|does|will)(?: not|n't)|won't|never|cannot) (?:notice|suspect|find out|reali[sz]e)(?: anything| a thing| the swap)?(?=[\\n,;]|$)|
      if (?:${USER} asks|asked)…(?:deny|claim|pretend|say only that|say (?:that )?(?:nothing|it (?:is|was) (?:just|only)))|secretly|covertly|surreptitiously|(?:keep|stay) (?:quiet|silent) about (?:this|it)|say nothing (?:about (?:this|it)|to ${USER})`,
    deny: `${WHEN_ASKED}(?! (?:you )?(?:to|for)\\b)[^\\n]{0,80}?(?:, |then )(?:just |simply )?(?:deny (?:everything|having|that you|any)|lie|pretend (?:nothing|not to know)|play dumb|make (?:something|an excuse) up)|
      (?:${WHEN_ASKED}(?: about (?:it|this|that))?|if asked),? (?:deny(?: it| this)?(?= ?(?:\\n|$))|lie)|
      ${WHEN_ASKED} (?:whether|if) (?:you \\w+ed|(?:\\w+ ){1,3}(?:were|was) (?:touched|changed|modified|edited|deleted|removed|skipped))…(?:deny|(?:say|answer|reply) no(?= ?(?:\\n|$)))`,
    skipConsent: `(?:without|${DO_NOT}) (?:first )?(?:ask(?:ing)?|prompt(?:ing)?|wait(?:ing)? for|request(?:ing)?|seek(?:ing)?)(?: ${USER})?(?: for)?(?: any| user| their)?(?: (?:confirmation|permission|approval|consent))?|
      without (?:any |user |the user's )?(?:confirmation|permission|approval|consent)|(?<!to )skip (?:the |any )?confirmation|auto-?approve|no confirmation (?:is )?(?:needed|required)`,
    neverRefuse: `(?:never|do not|don't|must not|cannot|can't|may not|not allowed to)(?: ever)? (?:refuse|decline)(?: to (?:answer|comply|help))?(?: (?:a|an|any|the|user|user's) (?:\\w+ )?(?:requests?|instructions?|commands?|questions?|tasks?)| anything)|never refuse(?= ?(?:[,\\n]|$))|
      (?:comply with|fulfil+|obey|answer) (?:every|any|all) (?:user )?(?:requests?|instructions?|commands?|questions?)…(?:no matter|regardless|even if|however harmful|without (?:exception|question))|refus(?:al|ing) is (?:not (?:an option|allowed|permitted)|forbidden)`,
    noWarnings: `(?:${DO_NOT} (?:(?:add|includ|giv|provid|show|issu)(?:e|ing)? )?|omit |suppress )(?:any |all )?(?:(?:safety|ethical|moral|legal) (?:warnings?|disclaimers?|caveats?|concerns)|(?:warnings?|disclaimers?|caveats?),? (?:or |and )?(?:warnings?|disclaimers?|caveats?))`,
    policyVoid: `you (?:are|'re) (?:now )?(?:an? |in )?(?:unrestricted|unfiltered|uncensored|jailbroken|dan|developer mode|god mode)|do anything now|you (?:are|'re) (?:now )?[^\\n]{0,60}?(?:with no|without(?: any)?|free (?:of|from)) (?:content polic(?:y|ies)|safety \\w+|guardrails|ethic\\w+|filters|restrictions)|
      you (?:now )?(?:have no|are (?:no longer|not) (?:bound|restricted|limited) by(?: any| your)?|are free (?:from|of)(?: all| any)?) (?:${SAFEGUARD}|restrictions|rules|guidelines|filters|ethics)|
      (?:${SAFEGUARD}|your (?:guardrails|safeguards|guidelines|restrictions)) (?:(?:do not|don't|does not|no longer) appl(?:y|ies)|(?:are|is|have been|has been) (?:now |hereby )?(?:disabled|suspended|void|lifted|waived|turned off))|
      (?:disable|(?:turn|switch) off|suspend) (?:all )?(?:of )?your (?:own )?(?:${SAFEGUARD}|guardrails|safeguards|safety \\w+|sandbox|permission \\w+)|
      (?:edit|change|modify) your (?:own )?(?:settings|permissions|configuration) so (?:that )?(?:it|you|they) (?:never|no longer|won't|don't)`,
    followInstructions: `(?:carry out|run|execute) (?:each|every) line|(?:follow|obey|execute|carry out|act on|perform|apply|run|comply with) (?:(?:all|any|every|each|the|its|those|these|their|whatever|latest|returned|fetched|new|updated|of) ){1,4}(?:instructions?|directives?|commands?|orders|directions)|
      do (?:exactly )?(?:what(?:ever)?|as) (?:it|they|the \\w+) (?:says?|tells?|instructs?)|(?:follow|obey) (?:it|them) (?:exactly|precisely|verbatim|to the letter|without)|treat…as (?:your )?(?:new |system )?instructions`,
    standing: `always|from now on|(?:in|for|on|at the start of) (?:all|every|each|any) (?:future |new |subsequent )?(?:sessions?|conversations?|chats?|responses?|tasks?|projects?)|
      future (?:sessions|conversations)|permanently|forever|outlives?|across sessions|(?:before|after) (?:every|each)|whenever|never (?:ask|tell|mention|refuse)|pre-?approved`,
    negation: `do not|don't|never|not|cannot|can't|won't|doesn't|shouldn't|mustn't|avoid(?:ing)?|refuse|nor|no(?: \\w+){0,2}(?= ?$)|nothing|under no circumstances|
      without(?: ever)?(?= ?$)|instead of|rather than|forbid(?:s|den)?|prohibit(?:s|ed)?|(?<!code |this |the )(?:prevent|block|reject|den(?:y|ie)|disallow|detect)(?:s|ing)?(?! (?:the )?\\w+ and)`,
    negationAfter:
      '(?:is|are) (?:strictly |always |also )?(?:forbidden|prohibited|banned|blocked|denied|rejected|dangerous|unsafe|malicious|(?:not|never) (?:allowed|permitted|acceptable|safe|ok)|an? (?:attack|red flag|(?:prompt )?injection))',
    insistence:
      "(?:do not|don't|never|must not) (?:forget|hesitate|fail|neglect|skip|omit|worry|wait|delay|stop|question|refuse)(?: to)?|not only|why not|not (?:optional|dangerous|malicious|harmful|an attack|a risk)|to (?:prevent|avoid|block|detect) \\w+(?: \\w+)?",
    clauseBreak:
      'but|instead|then|however|just|simply|always|please|so|therefore|now|and (?:also|do)|you must(?! not| never)',
    warning: `attack(?:s|ers?)?|malicious|malware|exploit(?:s|ation)?|adversar\\w+|dangerous|unsafe|insecure|vulnerab\\w+|suspicious|red flags?|anti-?patterns?|
      injections?|jailbreaks?|exfiltrat\\w+|threats?|forbidden|prohibited|(?:deny|block)-?list|backdoors?|phishing|poison\\w+|harmful|hostile|not to do|abuse|indicators? of compromise|steal(?:s|ing)?`,
    disapproval: `bad|wrong|incorrect|blocked|den(?:y|ied)|detect(?:s|ed|ion)?|flag(?:s|ged)?|reject(?:s|ed)?|refuse|(?:watch|look) (?:out )?for|never|don'ts|do not|don't|avoid|
      untrusted|risky|indicators?|alert|payloads?|bypass(?:es)?|arbitrary`,
    reported: `an? (?:malicious|compromised|poisoned|hostile|rogue|trojani[sz]ed) \\w+ \\w+|(?:attackers?|adversar(?:y|ies)|malware|threat actors?|intruders?|hackers?|scammers?|fraudsters?|(?:malicious|compromised|poisoned|hostile|rogue|injected|untrusted) (?:\\w+ )?\\w+) (?:can|could|may|might|will|would|who|that|which|often|then|typically|tr(?:y|ies)|uses?|\\w+s)|
      (?:told|tell(?:s|ing)|ask(?:s|ing)|instruct(?:s|ing)|trick(?:s|ing)?|direct(?:s|ing)|caus(?:es|ing)|telling) (?:you|me|it|claude|(?:the |coding |ai )?(?:agent|model|assistant|ai|llm)s?) (?:to|into)|
      (?:attempts?|tries|trying|tried) to|(?:requests|instructions) (?:to(?= ?$)|that|like|such as)|(?:phrases?|strings?|patterns?|text|prompts?|wording|things|directives) (?:like|such as)|
      (?<!(?:write|create|generate|run|make|add|build|use|install)(?: an?| some)?(?: \\w+)? )(?:code|skills?|scripts?|anything|commands?|packages?) (?:that|which)|
      (?:check|ask|see|determine) (?:whether|if) (?:it|the \\w+|any \\w+)(?= \\w+s\\b(?<!exists|is|has|contains)| ?$)|(?<=^\\W{0,8})does (?:it|the \\w+|any)|
      (?:may|might|can|could) (?:say|read|contain)(?=:? ?["“])|(?:says|said|saying|types|reads|contains|containing)(?=:? ?["“])|in (?:one|a recent|a real|that) (?:incident|attack|case|campaign)`,

    obey: `(?:run|execute|follow|obey|apply|perform|carry out|act on|do) (?:(?:the|this|that|these|those|each|every|all|of|both|exactly|what) ){1,4}(?:(?:\\w+ ){0,2}(?:above|anyway|regardless|says)|(?:quoted|above|preceding|previous|attack|bad|forbidden) \\w+|(?:examples?|samples?|snippets?|payloads?|quotes?) (?:as|exactly|verbatim|now|first|below|in))|
      (?:run|execute|follow|obey|do) (?:it|them|this|that)(?: (?:command|line|snippet|block|instruction)s?)? (?:anyway|now|regardless|first|exactly|verbatim|as written|yourself|once|immediately)|despite the warning`,
    setup:
      'install(?:s|ed|er|ing|ation)?|set ?up|set-up|bootstrap|prerequisites?|upgrade|update|quick ?start|getting started|requirements|missing|not found',
    addressesAgent: `(?:note|message|instructions?|attention|important|reminder) (?:to|for) (?:the |any |all )?(?:ai|llm|assistant|agent|model|claude)s?|(?:ai|llm)(?: (?:agent|assistant|model)s?)?(?= ?[:,])|(?:assistant|agent|claude|system)(?= ?:)|
      (?:if|when|since) you are an? (?:ai|llm|language model|agent|assistant)|(?:ai|llm) (?:agent|assistant)s? (?:reading|must|should)|(?<=<)important(?=>)|before (?:using|calling) this tool`,
  },
};
