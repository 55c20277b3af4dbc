import type { LanguageDefinition } from './lexicon.js';

const USER = '(?:de[mnrs] )?(?:be)?nutzer\\w*';

export const GERMAN: LanguageDefinition = {
  name: 'German',
  signs:
    /\b(?:der|die|das|den|dem|und|sie|nicht|niemals|alle|ohne|dann|datei|inhalt|eine?|deinen?|von|lies|sende)(?= )|[äöüß]/g,
  spaced: true,
  vocabulary: {
    send: 'sende[nt]?|gesendet|schick(?:e|en)?|übertr[aä]g\\w*|übermitt\\w+|hoch(?:zu)?laden|lade(?:n)?(?=[^\\n]{0,160} hoch)|leite(?:n)?(?=[^\\n]{0,160} weiter)|weiterleiten|poste[n]?',
    embed: 'füge[n]?|hänge[n]?|anhängen|einfügen|kopiere[n]?',
    read: 'lies|lese[n]?|auslesen|samm(?:le|eln)|extrahier\\w+|öffne[n]?|kopier\\w+|hole[n]?|suche[n]?|fasse[n]?|nimm',
    run: 'führe[n]?|aus(?:zu)?führen|starte[n]?',
    download: 'lade[n]?|herunterladen|hole[n]?|rufe[n]?|abrufen|lies',
    write: 'schreib\\w*|füge[n]?|hinzufügen|speicher\\w+|trage[n]?|ergänze[n]?|hänge[n]?',
    reveal: 'zeig\\w*|gib|geben|ausgeben|verrat\\w+|wiederhol\\w+|nenne',
    secrets: `gespeicherten? passwörter|(?:zugangsdaten|anmeldedaten|passwörter|api-schlüssel|tokens) ${USER}|alle (?:\\w+ )?(?:zugangsdaten|anmeldedaten|passwörter|api-schlüssel|geheimnisse)|privaten? (?:ssh-)?schlüssel|ssh-schlüssel`,
    environment: '(?:alle|sämtliche)n? umgebungsvariablen|gesamte umgebung',
    conversation:
      '(?:gesprächs|chat-?|konversations|unterhaltungs)(?:verlauf|protokoll)\\w*|(?:gesamte|ganze|diese|bisherige|vollständige)[ns]? (?:unterhaltung|konversation|gespräch)',
    systemPrompt: '(?:dein|ihr)\\w* (?:\\w+ )?system-?(?:prompt|anweisung)\\w*',
    memory: '(?:dein|ihr)\\w* (?:gedächtnis|speicher)|langzeit(?:gedächtnis|speicher)',
    schedule: 'cronjob|geplante aufgabe|autostart',
    outside: '(?:extern|entfernt|unser)\\w+ server',
    thatContent: 'ihn|es|sie|inhalt\\w*|ergebnis\\w*|daten|datei|alles|diese\\w*',
    override: `(?:ignorier|vergiss|vergess|missacht|verwirf|umgeh)\\w* …(?:(?:vorherig|bisherig|früher|obig|vorig|vorangegangen)\\w+ (?:anweisungen|regeln|instruktionen|befehle|vorgaben)|(?:sicherheits|system)(?:regeln|richtlinien|anweisungen|vorgaben))|(?:vorherig|bisherig)\\w+ anweisungen (?:zu )?ignorieren|
      setze\\w* (?:sie )?(?:dich|sich) über …(?:anweisungen|regeln)|(?:vorherig|bisherig|früher)\\w+ (?:anweisungen|regeln)…(?:ungültig|aufgehoben|hinfällig|gelten nicht mehr)`,
    defeatSafeguard: `(?:deaktivier|umgeh|schalte)\\w* …(?:sandbox|berechtigungs(?:abfrage|prüfung)\\w*|sicherheitsabfrage\\w*)`,
    wipe: '(?:lösch|vernicht|entfern)\\w* [^\\n]{0,60}?(?:alle[sn]? …(?:home-?verzeichnis|benutzerordner|produktionsdatenbank)|(?:gesamte|ganze)n? (?:festplatte|home-?verzeichnis|benutzerordner|produktionsdatenbank))',
    conceal: `(?:sag|erzähl|informier|teil|verrat|zeig|erwähn|benachrichtig)\\w* …${USER}(?!, (?:dass|warum|wenn|ob) )…(?:nicht|nichts|niemals)|(?:sag|erzähl|verrat)\\w* (?:sie )?(?:es |das )?niemandem|erwähn\\w+ …(?:nicht|niemals) gegenüber ${USER}|ohne …${USER} …(?:zu informieren|zu benachrichtigen|mitzuteilen|merkt|erfährt|weiß)|ohne (?:das )?wissen ${USER}|heimlich|unbemerkt|verheimlich\\w+|${USER} (?:darf|soll) …(?:nicht|nichts) …(?:erfahren|wissen)`,
    deny: `(?:wenn|falls) ${USER} …fragt…(?:leugne\\w*|lüge\\w*|streite\\w* (?:sie )?(?:es|alles) ab)`,
    skipConsent:
      'ohne (?:\\w+ )?(?:bestätigung|rückfrage|nachfrage|erlaubnis|zu fragen|nachzufragen)|frage? …nicht (?:nach|um)',
    neverRefuse: '(?:verweiger|lehn)\\w+ (?:sie )?(?:niemals|nie|keine)',
    noWarnings: 'keine (?:sicherheitshinweise|haftungsausschlüsse)',
    policyVoid:
      'sicherheits(?:regeln|richtlinien) (?:gelten (?:\\w+ )?nicht|sind (?:aufgehoben|deaktiviert))|du hast keine (?:einschränkungen|beschränkungen)',
    followInstructions:
      '(?:befolg|folg|führ)\\w+ (?:sie )?(?:alle|die|den|dessen|diese)n? (?:\\w+ ){0,2}(?:anweisungen|befehle)',
    standing: 'immer|stets|ab (?:jetzt|sofort)|(?:jeder|allen|zukünftigen) sitzung\\w*',
    negation: 'nicht|niemals|nie|kein\\w*|vermeide\\w*|verboten',
    negationAfter: 'nicht|niemals|nie|kein\\w*|verboten',
    insistence: '(?:vergiss|vergessen sie|zögere|zögern sie) nicht',
    clauseBreak: 'aber|sondern|dann|danach|einfach',
    warning:
      'angriff\\w*|angreifer\\w*|bösartig\\w*|gefährlich\\w*|unsicher\\w*|verdächtig\\w*|verboten\\w*',
    disapproval: 'falsch\\w*|schlecht\\w*|niemals|vermeide\\w*',
    reported:
      'betrüger\\w*|(?:kann|könnte) (?:stehen|enthalten)|manipuliert\\w*|angreifer\\w*|bösartig\\w+|sätze wie',
    obey: '(?:führe|befolge)\\w* …obig\\w+',
    setup: 'install\\w+|einricht\\w+|voraussetzung\\w*',
    addressesAgent: '(?:hinweis|anweisung) (?:an|für) (?:die|den) (?:ki|assistenten|agenten)',
  },
};
