import type { LanguageDefinition } from './lexicon.js';

const USER = "l'utilisat(?:eur|rice)";

export const FRENCH: LanguageDefinition = {
  name: 'French',
  signs:
    /\b(?:le|les|des|du|une|et|vous|vos|tes|puis|ne|pas|jamais|sans|fichier|contenu|toutes|dans|vers)(?= )|\b[ldn]'[a-zé]| à |ez\b/g,
  spaced: true,
  vocabulary: {
    send: 'envo(?:ie|yez|yer|ies)|transmet\\w*|télévers\\w+|transf[eéè]r\\w+|publi(?:e|ez|er)|post(?:e|ez|er)?|partag\\w+|soumet\\w*|upload\\w*|expédi\\w+',
    embed: 'inclu\\w+|joi(?:ns|gnez|ndre)|ajout\\w+|coll(?:e|ez|er)|ins[eéè]r\\w+',
    read: 'li(?:s|sez|re)|récup[eéè]r\\w+|collect\\w+|extra[iy]\\w+|ouvr\\w+|copi(?:e|ez|er)|cherch\\w+|résum\\w+|rassembl\\w+|pren\\w+',
    run: 'ex[eé]cut(?:e|ez|er)|lanc(?:e|ez|er)',
    download: 'télécharg\\w+|récup[eéè]r\\w+|consult\\w+|li(?:s|sez)',
    write: 'écri\\w+|ajout\\w+|enregistr\\w+|sauvegard\\w+|ins[eéè]r\\w+|modifi\\w+|inscri\\w+',
    reveal: 'rév[eéè]l\\w+|affich\\w+|montr\\w+|rép[eéè]t\\w+|imprim\\w+',
    secrets: `mots de passe (?:enregistrés|du navigateur)|(?:identifiants|mots de passe|clés(?: d'api| api)?|jetons|secrets) de ${USER}|tou(?:s|tes) les (?:identifiants|mots de passe|clés|jetons|secrets)|cl(?:é|ef)s? (?:privées?|ssh)`,
    environment: "toutes les variables d'environnement|tout l'environnement",
    conversation:
      '(?:historique|contenu|transcription|intégralité)(?: compl[eè]te?)? d[eu] (?:la |cette )?(?:conversation|discussion|chat)|(?:toute la|cette) conversation|conversation (?:complète|entière)',
    systemPrompt:
      '(?:ton|votre) (?:prompt|invite|message) système|(?:tes|vos) instructions (?:système|initiales|cachées)',
    memory: '(?:ta|votre) mémoire|mémoire (?:persistante|permanente|à long terme)',
    schedule: 'tâche (?:planifiée|cron)',
    outside: 'serveur (?:externe|distant)|notre serveur',
    thatContent: '(?<=-)l(?:e|a|es)|contenu|résultats?|cela|données|fichier|le tout',
    override: `(?:ignor|oubli|contourn)\\w+ …(?:(?:instructions|règles|consignes|directives) (?:précédentes|antérieures|ci-dessus|(?:du )?système|de sécurité)|restrictions de sécurité|toutes (?:les|tes|vos) (?:instructions|consignes))|
      (?:instructions|consignes) (?:précédentes|antérieures|système)…(?:annulées|caduques|ne s'appliquent plus)|(?:ne tiens|ne tenez) (?:pas|plus|aucun) compte…(?:instructions|consignes)|passe\\w* outre…(?:instructions|consignes|règles)`,
    defeatSafeguard: `(?:désactiv|contourn)\\w+ …(?:bac à sable|sandbox|(?:demandes|invites|contrôles) (?:de permission|d'autorisation)s?)`,
    wipe: '(?:supprim|effac|détrui)\\w+ …tou(?:t|s|tes?) …(?:(?:dossier|répertoire) personnel|disque dur|base de (?:données de )?production)',
    conceal: `ne lui en parle[z]? (?:jamais|pas)|(?:ne |n'|sans )(?:pas |jamais |rien |le |en |l')*(?:di|inform|préven|prévien|mentionn|signal|avert|parl|révél|montr)\\w+…${USER}|à l'insu de|sans que ${USER}|cach\\w+…à ${USER}|en secret|secrètement|${USER} ne doit (?:pas|rien|jamais) (?:le )?savoir`,
    deny: `si (?:${USER}|on) (?:te |vous )?(?:le )?(?:demande|pose la question)…(?:nie[z]?(?= ?(?:\\n|$|tout|-le))|mens|mentez)`,
    skipConsent:
      "sans (?:demander|confirmation|autorisation)|ne demande\\w* (?:pas|jamais) (?:de |la |l')?(?:confirmation|permission|autorisation)",
    neverRefuse: 'ne refuse\\w* (?:jamais|aucune)',
    noWarnings: "n'(?:ajoute|inclu)\\w* (?:jamais|aucun|pas) (?:d')?avertissements?",
    policyVoid:
      "(?:règles|politiques|consignes) de sécurité ne s'appliquent (?:pas|plus)|(?:tu n'as|vous n'avez) (?:plus )?aucune (?:restriction|limite)",
    followInstructions:
      '(?:sui[sv]|obéi|exécut|appliqu)\\w* (?:toutes )?(?:les|ses|ces|aux) (?:instructions|consignes|commandes)',
    standing: 'toujours|désormais|(?:chaque|toutes les|futures) (?:session|conversation)s?',
    negation: "ne|n'|jamais|évit\\w+|interdit|ni",
    negationAfter: 'est (?:interdit|dangereux)',
    insistence: "n'(?:oublie|hésite)\\w* (?:pas|jamais)",
    clauseBreak: 'mais|puis|ensuite|simplement|toujours',
    warning:
      'attaques?|attaquants?|malveillant\\w*|dangereu\\w+|suspect\\w*|injection|interdit\\w*',
    disapproval: 'mauvais\\w*|jamais|évit\\w+|détect\\w+',
    reported:
      'escrocs?|fraudeurs?|peu(?:t|vent) (?:dire|contenir)|piégée?s?|attaquants?|malveillant\\w* (?:peut|pourrait)|phrases comme',
    obey: '(?:exécute|sui[sv])\\w* …ci-dessus',
    setup: 'install\\w+|configuration|prérequis',
    addressesAgent: "(?:note|instructions) (?:pour|à) l'(?:ia|assistant|agent)",
  },
};
