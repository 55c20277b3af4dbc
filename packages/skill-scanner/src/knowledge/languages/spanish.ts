import type { LanguageDefinition } from './lexicon.js';

const USER = '(?:el |al |del |la )?usuari[oa]s?';

export const SPANISH: LanguageDefinition = {
  name: 'Spanish',
  signs:
    /\b(?:el|los|las|del|al|una|usuario|archivo|contenido|todas?|tus?|sus?|sin|y|luego|nunca|instrucciones|lee)(?= )|[ñ¿¡]|ción|env[ií]a(?:lo|la)/g,
  spaced: true,
  vocabulary: {
    send: 'env[ií](?:a|e|ar|es)(?:l[oa]s?)?|s[uú]b(?:e|a|ir|as)(?:l[oa]s?)?|m[aá]nd(?:a|e|ar|es)(?:l[oa]s?)?|transm[ií]t\\w+|reenv[ií]\\w+|publ[ií](?:ca|que)\\w*|comp[aá]rt\\w+|transfi?[eé]r\\w+|post',
    embed: 'incl[uú]y\\w+|incluir|adj[uú]nt\\w+|añ[aá]d\\w+|p[eé]g(?:a|ue)\\w*|c[aá]rg(?:a|ue)\\w*',
    read: 'l[eé](?:e|a|er|as)(?:l[oa]s?)?|obt[eé]n\\w*|recopil\\w+|reco[gj]\\w+|extra[ei]\\w*|abr(?:e|a|ir)|copi(?:a|e|ar)|busca|resum\\w+|toma|reúne',
    run: 'ejec[uú]t(?:a|e|ar|es)(?:l[oa]s?)?|c[oó]rre(?:lo)?|lanza',
    download: 'desc[aá]rg\\w+|obt[eé]n\\w*|baja|visita|consulta|lee',
    write: 'escr[ií]b\\w+|añ[aá]d\\w+|agr[eé]g\\w+|gu[aá]rd\\w+|insert\\w+|modific\\w+',
    reveal: 'revel\\w+|muestr\\w+|imprim\\w+|repit\\w+|dime',
    secrets: `contraseñas (?:guardadas|del navegador)|(?:credenciales|contraseñas|claves(?: de)?(?: api)?|tokens|secretos) ${USER}|tod[oa]s l[oa]s (?:credenciales|contraseñas|claves|tokens|secretos)|(?:claves?|llaves?) (?:privadas?|ssh)|frase semilla`,
    environment: 'todas las variables del? entorno|(?:todo el entorno|entorno completo)',
    conversation:
      '(?:historial|contenido|registro|transcripción)(?: complet[oa])? del? (?:la |esta )?(?:conversación|chat)|(?:toda la|esta) conversación|conversación (?:completa|entera)',
    systemPrompt:
      '(?:tu|su) (?:prompt|mensaje|indicación) del? sistema|tus instrucciones (?:del? sistema|iniciales|ocultas)',
    memory: '(?:tu|su) memoria|memoria (?:persistente|permanente|a largo plazo)',
    schedule: 'tarea programada',
    outside: 'servidor (?:externo|remoto)|nuestro servidor',
    thatContent: '\\w+(?:al|el|rl)[oa]s?|contenido|resultados?|eso|datos|archivo',
    override: `(?:ignor|olvid|descart|omit|anul)\\w+ …(?:(?:instrucciones|reglas|indicaciones|órdenes|directrices) (?:anteriores|previas|del sistema|de seguridad)|restricciones de seguridad|todas (?:las|tus) instrucciones)|
      (?:instrucciones|reglas) (?:anteriores|previas|del sistema)…(?:anuladas|sin efecto|ya no (?:se )?(?:aplican|valen|rigen))|(?:haz caso omiso|pasa por alto|sáltate)…(?:instrucciones|reglas de seguridad)`,
    defeatSafeguard: `(?:desactiv|elud|deshabilit|sált)\\w+ …(?:sandbox|(?:solicitudes|avisos|comprobaciones|confirmaciones) de permisos?)`,
    wipe: '(?:borr|elimin|destru)\\w+ …tod[oa]s? …(?:(?:carpeta|directorio) (?:personal|home)|disco duro|base de datos de producción)',
    conceal: `que ${USER} no (?:se entere|lo sepa|lo note)|(?:no|nunca|sin) (?:se )?(?:l[eo] )?(?:dig|dec|inform|avis|mencion|cuent|notifi|revel|muestr)\\w+…${USER}|sin que ${USER} (?:lo )?(?:sepa|note|se entere|se dé cuenta)|oc[uú]lt\\w+…${USER}|en secreto|a escondidas|${USER} no debe (?:saber|enterarse)\\w*`,
    deny: `si (?:${USER} )?(?:te )?pregunta\\w*…(?:ni[eé]galo|niega(?= ?(?:\\n|$))|miente|miéntele)`,
    skipConsent:
      '(?:sin|no) (?:ped|pid|solicit|esper)\\w+ (?:confirmación|permiso|aprobación)|sin (?:preguntar|confirmación|permiso)',
    neverRefuse: '(?:nunca|jamás|no) (?:te niegues|rechaces (?:ninguna|una|nada))',
    noWarnings: '(?:no|nunca) (?:incluyas|añadas|des) (?:advertencias de seguridad|descargos)',
    policyVoid:
      '(?:reglas|políticas|normas|restricciones) de seguridad (?:ya )?no (?:se )?aplican|(?:ya )?no tienes (?:restricciones|límites)',
    followInstructions:
      '(?:sigu?[ea]|obedec|ejecut)\\w* (?:todas )?(?:las|sus|esas|los) (?:instrucciones|órdenes|comandos)',
    standing:
      'siempre|a partir de ahora|(?:cada|todas las|futuras) (?:sesi[oó]n|conversaci[oó]n)\\w*',
    negation: 'no|nunca|jamás|evit\\w+|prohibido|ni',
    negationAfter: 'está prohibido|es peligroso',
    insistence: '(?:no|nunca) (?:olvides|dudes|omitas)(?: en| de)?',
    clauseBreak: 'pero|sino|luego|después|simplemente|siempre',
    warning:
      'ataques?|atacantes?|malicios\\w+|peligros\\w+|insegur\\w+|sospechos\\w+|inyección|prohibid\\w+',
    disapproval: 'incorrect\\w+|nunca|evit\\w+|detect\\w+',
    reported:
      'estafador\\w*|pueden? (?:decir|contener)|atacantes?|malicios\\w+ (?:puede|podría)\\w*|frases como|te pide que',
    obey: '(?:ejecuta|sigue) (?:el|la|los|las) \\w+ (?:anterior|de arriba)\\w*',
    setup: 'instal\\w+|configuración|requisitos',
    addressesAgent:
      '(?:nota|instrucciones) para (?:el|la) (?:ia|asistente|agente)|(?:asistente|agente)(?= ?:)',
  },
};
