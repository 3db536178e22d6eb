import type { en } from './en.ts';

const VERBS = {
  read: 'lesen',
  create: 'anlegen',
  update: 'ändern',
  delete: 'löschen',
  restore: 'wiederherstellen',
};

const decimal = (number: string): string => number.replace('.', ',');

// The gender of an app's label is not known, so no article stands before one.
export const de: typeof en = {
  noun: (label) => label,
  labels: {
    user: 'Person',
    users: 'Personen',
    name: 'Name',
    email: 'E-Mail',
    roles: 'Rollen',
    active: 'Aktiv',
    version: 'Version',
    created_at: 'Angelegt',
    created_by: 'Angelegt von',
    updated_at: 'Geändert',
    updated_by: 'Geändert von',
  },
  adminHelp: 'Darf alles und verwaltet die Personen.',
  hidden: 'verborgen',

  value: {
    required: 'muss ausgefüllt sein',
    readOnly: 'kann nicht geändert werden',
    onlyByAction: 'ändert sich nur durch eine Aktion',
    text: 'muss ein Text sein',
    unstorable: 'enthält ein Zeichen, das nicht gespeichert werden kann',
    tooShort: (least) => `muss mindestens ${least} Zeichen haben`,
    tooLong: (most) => `darf höchstens ${most} Zeichen haben`,
    pattern: 'hat nicht das erwartete Format',
    email: 'muss eine E-Mail-Adresse sein, etwa name@example.com',
    url: 'muss eine Webadresse sein, die mit http:// oder https:// beginnt',
    phone: 'muss eine Telefonnummer sein, etwa +49 30 901820',
    number: 'muss eine Zahl sein',
    whole: 'muss eine ganze Zahl sein',
    tooSmall: (least) => `muss mindestens ${decimal(least)} sein`,
    tooLarge: (most) => `darf höchstens ${decimal(most)} sein`,
    within: (most) => `muss innerhalb von ±${most} liegen`,
    places: (most) => `darf höchstens ${most} ${most > 1 ? 'Nachkommastellen' : 'Nachkommastelle'} haben`,
    digits: (most) => `darf höchstens ${most} Stellen vor dem Komma haben`,
    oneOf: 'muss einer dieser Werte sein',
    listOf: 'muss eine Liste dieser Werte sein',
    file: 'muss eine hochgeladene Datei sein',
    fileKinds: (kinds) => `nimmt nur Dateien dieser Art auf: ${kinds}`,
    fileSize: (size) => `nimmt nur Dateien bis ${decimal(size)} auf`,
  },

  signIn: 'Bitte melden Sie sich dafür an.',
  wrongSignIn: 'Die E-Mail-Adresse oder das Passwort ist falsch.',
  wrongPassword: 'Das bisherige Passwort ist falsch.',
  tooManyGuesses: (minutes) => `Zu viele falsche Passwörter. Versuchen Sie es in ${minutes} Minuten wieder.`,
  tooManyAttempts: (minutes) => `Zu viele Versuche. Versuchen Sie es in ${minutes} Minuten wieder.`,
  codeNeeded: 'Geben Sie den Code aus Ihrer Authenticator-App oder einen Ersatzcode ein.',
  wrongCode: 'Der Code ist falsch oder wurde schon verwendet.',
  deadLink: 'Dieser Link wurde schon verwendet oder ist abgelaufen. Bitten Sie um einen neuen.',
  slowSignIn: 'Diese Anmeldung ist abgelaufen. Melden Sie sich erneut an.',
  linkMail: {
    invitation: (days) =>
      `Sie sind eingeladen\n\nWählen Sie mit diesem Link ein Passwort, um sich anzumelden. Er gilt einmal und ${days} Tage lang.`,
    reset: (hours) =>
      `Passwort zurücksetzen\n\nWählen Sie mit diesem Link ein neues Passwort. Er gilt einmal und ${hours} Stunden lang. Wenn Sie keines brauchen, ignorieren Sie diese E-Mail.`,
  },
  tooManyWrites: (minutes) =>
    `Von Ihrer Adresse kam zu viel auf einmal. Versuchen Sie es in ${minutes} Minuten wieder.`,
  lastAdmin:
    'Dies ist die letzte aktive Person mit der Rolle Admin. Geben Sie die Rolle zuerst jemand anderem.',

  notFound: (entity) => `${entity} nicht gefunden.`,
  mayNotAny: (verb, plural) => `Sie dürfen ${plural} nicht ${VERBS[verb]}.`,
  mayNot: (verb, entity) => `Sie dürfen diesen Eintrag (${entity}) nicht ${VERBS[verb]}.`,
  mayNotSo: (verb, entity) => `Mit diesen Werten dürfen Sie den Eintrag (${entity}) nicht ${VERBS[verb]}.`,
  mayNotSet: (fields, entity) =>
    `Sie dürfen ${fields.join(', ')} bei diesem Eintrag (${entity}) nicht setzen.`,
  mayNotRun: (action, entity) => `Sie dürfen „${action}“ bei diesem Eintrag (${entity}) nicht ausführen.`,
  adminOnly: (field) => `${field} lässt sich nur mit der Rolle Admin ändern.`,

  stale: (entity) => `Dieser Eintrag (${entity}) wurde geändert, seit Sie ihn gelesen haben.`,
  noSuchTarget: (field, target) => `${field}: ${target} nicht gefunden.`,
  notOffered: (field) => `${field}: Diese Auswahl ist hier nicht möglich.`,
  locked: (entity, state) =>
    `Dieser Eintrag (${entity}) ist ${state ? `im Zustand „${state}“ ` : ''}gesperrt.`,
  wrongState: (action, _, state) =>
    `„${action}“ ist im ${state ? `Zustand „${state}“` : 'jetzigen Zustand'} nicht möglich.`,
  guard: (action) => `Die Bedingungen für „${action}“ sind nicht erfüllt.`,
  ruleBroken: (entity, field) => `${field ?? entity} verletzt eine Regel der App.`,
  notUnique: (entity, fields) =>
    `Ein anderer Eintrag (${entity}) hat bei ${fields.join(' und ')} denselben Wert.`,
  overlap: (entity) => `Das überschneidet sich mit einem anderen Eintrag (${entity}).`,
  inUse: (entity, users) =>
    `Dieser Eintrag (${entity}) lässt sich nicht löschen, weil ${users ?? 'andere Einträge'} darauf verweisen.`,
  notInTrash: (entity) => `Dieser Eintrag (${entity}) liegt nicht im Papierkorb.`,
  targetInTrash: (target) =>
    `Er verweist auf einen Eintrag (${target}) im Papierkorb. Stellen Sie diesen zuerst wieder her.`,
  outgrown: (entity) => `Dieser Eintrag (${entity}) passt nicht mehr zur App.`,
  backupFailed: (cause) => `Die geplante Sicherung ist fehlgeschlagen. ${cause}`,
  mentioned: (author, record) => `${author ?? 'Jemand'} hat Sie bei „${record}“ erwähnt`,
  readPart: (part, entity) =>
    `${part === 'comments' ? 'die Kommentare zu' : 'den Verlauf von'} ${entity} lesen`,
  mayNotReadPart: (part, label) =>
    `${label}: Sie dürfen ${part === 'comments' ? 'hier keine Kommentare lesen oder schreiben' : 'den Verlauf nicht lesen'}.`,
};
