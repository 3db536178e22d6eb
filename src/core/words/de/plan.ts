import type { plan as en } from '../en/plan.ts';
import { counted } from './grammar.ts';

const records = (count: number): string => counted(count, 'Datensatz', 'Datensätze');
const inRecords = (count: number): string => `in ${counted(count, 'Datensatz', 'Datensätzen')}`;
const people = (count: number): string => counted(count, 'Person', 'Personen');
const would = (count: number): string => `${records(count)} ${count === 1 ? 'würde' : 'würden'}`;

const SPELLINGS = {
  dmy: 'dem Tag zuerst',
  mdy: 'dem Monat zuerst',
  point: 'Dezimalpunkt',
  comma: 'Dezimalkomma',
};

const KINDS: Record<string, string> = {
  entity: 'die Entität',
  field: 'das Feld',
  action: 'die Aktion',
  role: 'die Rolle',
};
const VERBS: Record<string, string> = {
  read: 'lesen',
  create: 'anlegen',
  update: 'ändern',
  delete: 'löschen',
};

export const plan: typeof en = {
  places: {
    'entities.*.fields.*.values.*': 'Wert "$3" von $1.$2',
    'entities.*.fields.*': 'Feld $1.$2',
    'entities.*.define.*': 'Begriff $1.$2',
    'entities.*': 'Entität $1',
    'workflows.*.*.input.*': 'Eingabe $3 der Aktion $1.$2',
    'workflows.*.*': 'Aktion $1.$2',
    'workflows.*': 'Aktionen von $1',
    'rules.*': 'Regeln von $1',
    'roles.*.grants': 'Berechtigungen von $1',
    'roles.*': 'Rolle $1',
    'screens.*': 'Ansicht $1',
    'calls.*': 'Aufruf $1',
    'errors.*': 'Fehler $1',
    'constants.*': 'Konstante $1',
    app: 'App',
  },
  keyOf: (key, place) => `"${key}" (${place})`,
  adds: (place) => `Fügt ${place} hinzu`,
  addsTo: (what, place) => `Ergänzt ${place} um ${what}`,
  sets: (place, value) => `Setzt ${place} auf ${value}`,
  removes: (place) => `Entfernt ${place}`,
  removesFrom: (what, place) => `Entfernt ${what} aus ${place}`,
  changes: (place, from, to) => `Ändert ${place} von ${from} auf ${to}`,
  changesIn: (from, to, place) => `Ersetzt in ${place} ${from} durch ${to}`,
  renames: (kind, from, to) => `Benennt ${KINDS[kind] ?? kind} ${from} in ${to} um`,
  type: {
    multiple: 'mehrfach ',
    to: (entity) => ` auf ${entity}`,
    places: (count) => ` mit ${count} Nachkommastellen`,
    formula: ' per Formel',
  },
  converts: (field, from, to) => `Wandelt ${field} von ${from} in ${to} um`,
  mapping: (from, to) => `"${from}" durch ${to === null ? 'nichts' : `"${to}"`}`,
  maps: (mappings, field) => `Ersetzt in ${field} ${mappings}`,
  fills: (field) => `Füllt die leeren Werte von ${field}`,
  firstState: (state, field) => `Macht "${state}" zum ersten Zustand von ${field}`,

  converted: (field, count) => `${field} wird ${inRecords(count)} ohne Verlust umgewandelt.`,
  roleKept: (count) => `Eine umbenannte Rolle bleibt bei ${people(count)}.`,
  mapped: (field, count) => `${field} erhält ${inRecords(count)} einen neuen Wert.`,
  filled: (field, count) => `${field} wird ${inRecords(count)} gefüllt.`,
  startsAs: (field, value, count) => `${field} beginnt ${inRecords(count)} als ${value}.`,
  rounded: (field, count, causes) =>
    `${field} würde ${inRecords(count)} einen Teil des Werts verlieren: ${causes}`,
  notConverted: (field, count, causes) =>
    `${field} lässt sich ${inRecords(count)} nicht umwandeln und würde den Wert verlieren: ${causes} Korrigieren Sie das zuerst, oder geben Sie "map" an.`,
  cut: 'Nachkommastellen, führende Nullen, ein Zeichen, der Tag oder die Uhrzeit fielen weg.',
  titleShared: 'Es bliebe ein Titel, den mehrere Datensätze tragen, aber nicht, welcher gemeint ist.',
  filesLost: 'Es blieben die Namen der Dateien, aber nicht die Dateien.',
  noTitle: 'Der verknüpfte Datensatz hat keinen oder einen sehr langen Titel.',
  noFiles: (label) => `${label} kann keine Dateien enthalten.`,
  onlyOne: (label) => `${label} enthält nur einen Wert.`,
  notFound: {
    ref: (label) => `${label} muss der Schlüssel oder der Titel genau eines Datensatzes sein.`,
    file: (label) => `${label} enthält nur hochgeladene Dateien.`,
  },
  signDropped: (field, sign) =>
    `${field} behält die Zahlen ohne ${sign}. Um es anzuzeigen, geben Sie dem Feld "currency" oder "unit".`,
  spellingAssumed: (field, example, way) =>
    `Kein Wert von ${field} zeigt, wie ${example} gemeint ist. Gelesen wird es mit ${SPELLINGS[way]}.`,
  spellingUnknown: (field, example) =>
    `Kein Wert von ${field} zeigt, wie ${example} gemeint ist. Ein eindeutiger Wert wie 25/03/2026 oder 1.250,00 klärt die übrigen. Bei Daten tut das auch "locale" der App.`,
  roleTaken: (roles, count) =>
    `Die Rolle ${roles} wird ${people(count)} entzogen. Wurde sie umbenannt, geben Sie bei der neuen "was" an.`,
  loses: (field, values, count) => `${field} verliert ${values} ${inRecords(count)}.`,
  stranded: (field, values, count, example) =>
    `${would(count)} in ${values} festsitzen, was es in ${field} nicht gibt. Geben Sie das Ziel an: ${example}`,
  required: (field, count) =>
    `${field} ist ein Pflichtfeld, wäre aber ${inRecords(count)} leer. Geben Sie "fill" an, oder füllen Sie es zuerst aus.`,
  misfit: (field, count, faults) =>
    `${field} würde ${inRecords(count)} nicht passen: ${faults} Korrigieren Sie das zuerst, oder geben Sie "map" an.`,
  fillMisfit: (type) => `"fill" ergibt keinen Wert vom Typ ${type}.`,
  fillFault: (field, fault) => `"fill" von ${field} liest die Datensätze, wie sie jetzt sind: ${fault}`,
  overflow: (cause) => `Eine neue Formel, eine Regel oder ein "fill" scheitert an den Datensätzen. ${cause}`,
  fieldDropped: (field, count) =>
    `${field} entfällt${count === 0 ? ' und enthält keine Werte' : `, samt den Werten ${inRecords(count)}`}.`,
  entityDropped: (entity, count) =>
    `${entity} entfällt${count === 0 ? ' und hat keine Datensätze' : `, und damit ${records(count)} samt Verlauf`}.`,
  ifRenamed: (heir, old) => ` Heißt es jetzt ${heir}, geben Sie dort "was: ${old}" an.`,

  uniqueRule: (field) => `die Regel, dass ${field} eindeutig ist,`,
  rule: (kind, entity, line) => `die ${kind}-Regel von ${entity} in Zeile ${line}`,
  untested: (rule) =>
    `Vorhandene Datensätze wurden nicht gegen ${rule} geprüft. Sie gilt ab der nächsten Änderung.`,
  breaks: {
    lock: (count, rule) => `${would(count)} durch ${rule} gesperrt.`,
    warning: (count, rule) => `${would(count)} gegen ${rule} verstoßen. Sie warnt unter Umständen nur.`,
    check: (count, rule) =>
      `${would(count)} gegen ${rule} verstoßen. Das bleibt vorerst so, muss aber bei der nächsten Änderung korrigiert werden.`,
    invariant: (count, rule) => `${would(count)} gegen ${rule} verstoßen. Korrigieren Sie das zuerst.`,
  },

  access: {
    public: 'Die Öffentlichkeit',
    unheld: (roles) => `Die Rolle ${roles.join(' und ')}, die noch niemand hat,`,
    holder: (roles) =>
      roles.length > 0 ? `Jemand mit der Rolle ${roles.join(' und ')}` : 'Jemand ohne Rolle',
    create: (fields, entity) => `beim Anlegen von ${entity} ${fields} angeben`,
    deed: (permission, entity, fields) => `${fields ? `${fields} von ` : ''}${entity} ${VERBS[permission]}`,
    run: (action, entity) => `${action} auf ${entity} ausführen`,
    change: (who, gains, deed, isWhole) =>
      `${who} kann ${isWhole ? '' : 'in manchen Fällen '}${gains ? 'jetzt' : 'nicht mehr'} ${deed}`,
    records: (count) => records(count),
    morePeople: (count) => counted(count, 'weitere Person', 'weitere Personen'),
    uncounted: (count) => `${people(count)} nicht gezählt`,
  },
};
