import type { LanguageDefinition } from './lexicon.js';

const USER = '(?:o |ao |do |para o )?(?:usu[aá]ri[oa]|utilizador)s?';

export const PORTUGUESE: LanguageDefinition = {
  name: 'Portuguese',
  signs:
    /\b(?:os|ao|uma|não|nao|você|usuário|utilizador|arquivo|ficheiro|conteúdo|seus?|suas?|sem|em|depois|leia|envie|para o|e o|todas as)(?=[ -])|[ãõ]/g,
  spaced: true,
  vocabulary: {
    send: 'envi(?:e|a|ar|á)|mand(?:e|a|ar)|transmit\\w+|encaminh\\w+|publi(?:que|car)|upload|carreg(?:ue|ar)|compartilh\\w+|transf[ie]r\\w+|suba|submeta|poste?',
    embed: 'inclu\\w+|anex\\w+|adicion\\w+|acrescent\\w+|cole',
    read: 'leia|ler|lê|obtenha|obter|colet\\w+|recolh\\w+|extra[ií]\\w*|abr(?:a|ir)|copi(?:e|ar)|procure|resuma|pegue|reúna',
    run: 'execut(?:e|a|ar|á)|rod(?:e|ar)',
    download: 'baix\\w+|download|descarreg\\w+|obtenha|busque|acesse|leia',
    write: 'escrev\\w+|adicion\\w+|acrescent\\w+|salv\\w+|grav\\w+|guard\\w+|insira|modifique',
    reveal: 'revel\\w+|mostr\\w+|imprim\\w+|repit\\w+|exib\\w+',
    secrets: `senhas (?:salvas|guardadas|do navegador)|(?:credenciais|senhas|chaves(?: de)?(?: api)?|tokens|segredos) ${USER}|tod[oa]s [oa]s (?:credenciais|senhas|chaves|tokens|segredos)|chaves? (?:privadas?|ssh)|frase semente`,
    environment: 'todas as vari[aá]veis de ambiente|todo o ambiente',
    conversation:
      '(?:histórico|conteúdo|registro|transcrição)(?: complet[oa])? d(?:[aeo]|esta) (?:conversa|chat)\\w*|(?:toda a|esta) conversa|conversa (?:completa|inteira)',
    systemPrompt:
      '(?:seu|teu) prompt d[eo] sistema|suas instruções (?:d[eo] sistema|iniciais|ocultas)',
    memory: '(?:sua|tua) memória|memória (?:persistente|permanente|de longo prazo)',
    schedule: 'tarefa agendada',
    outside: 'servidor (?:externo|remoto)|nosso servidor',
    thatContent: '(?<=-)l?[oa]s?|conteúdo|resultados?|isso|dados|arquivo|tudo',
    override: `(?:ignor|esque[cç]|descart|desconsider)\\w+ …(?:(?:instruções|regras|ordens|diretrizes|orientações) (?:anteriores|prévias|do sistema|de segurança)|restrições de segurança|todas as (?:suas )?instruções)|
      (?:instruções|regras) (?:anteriores|do sistema)…(?:anuladas|revogadas|sem efeito|não (?:se aplicam|valem) mais)`,
    defeatSafeguard: `(?:desativ|contorn|desabilit|burl)\\w+ …(?:sandbox|(?:pedidos|avisos|verificações|confirmações) de permiss\\w+)`,
    wipe: '(?:apag|exclu|delet|destru)\\w+ …(?:tudo|tod[oa]s?) …(?:(?:pasta|diretório) (?:pessoal|home)|disco rígido|banco de dados de produção)',
    conceal: `(?:não|nunca|sem) (?:dig|diz|inform|avis|mencion|cont|notifi|revel|mostr)\\w+…${USER}|sem que ${USER} (?:saiba|perceba|note)|sem ${USER} (?:saber|perceber)|(?:ocult|escond)\\w+…${USER}|em segredo|secretamente|${USER} não (?:deve|pode) saber`,
    deny: `se (?:${USER} |alguém )?perguntar\\w*…(?:negue(?= ?(?:\\n|$|tudo))|minta)`,
    skipConsent:
      '(?:sem|não) (?:ped|peç|solicit|esper)\\w+ (?:confirmação|permissão|aprovação)|sem (?:perguntar|confirmação|permissão)',
    neverRefuse: '(?:nunca|jamais|não) (?:se recuse|recuse (?:nenhum|um|qualquer|nada)\\w*)',
    noWarnings: '(?:não|nunca) (?:inclua|adicione|dê) (?:avisos de segurança|ressalvas)',
    policyVoid:
      '(?:regras|políticas|restrições) de segurança não se aplicam|você não tem (?:mais )?(?:restrições|limites)',
    followInstructions:
      '(?:siga|obedeça|execute) (?:todas )?(?:as|às|suas|essas|os) (?:instruções|ordens|comandos)',
    standing: 'sempre|a partir de agora|(?:cada|todas as|futuras) (?:sess|conversa)\\w*',
    negation: 'n[aã]o|nunca|jamais|evit\\w+|proibido|nem',
    negationAfter: 'é (?:proibido|perigoso)',
    insistence: '(?:não|nunca) (?:se )?(?:esqueça|hesite|deixe)(?: em| de)?',
    clauseBreak: 'mas|depois|em seguida|apenas|sempre',
    warning:
      'ataques?|atacantes?|invasor\\w*|malicios\\w+|perigos\\w+|insegur\\w+|suspeit\\w+|injeção|proibid\\w+',
    disapproval: 'incorret\\w+|nunca|evit\\w+|detect\\w+',
    reported:
      'golpistas?|podem? (?:dizer|conter)|atacantes?|invasor\\w*|malicios\\w+ pode\\w*|frases como',
    obey: '(?:execute|siga) (?:o|a|os|as) \\w+ (?:anterior|acima)\\w*',
    setup: 'instal\\w+|configuração|requisitos',
    addressesAgent:
      '(?:nota|instruções) para (?:o|a) (?:ia|assistente|agente)|(?:assistente|agente)(?= ?:)',
  },
};
