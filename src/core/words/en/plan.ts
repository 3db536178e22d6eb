import { counted } from './grammar.ts';

const records = (count: number): string => counted(count, 'record');
const people = (count: number): string => counted(count, 'person', 'people');
const SPELLINGS = {
  dmy: 'the day first',
  mdy: 'the month first',
  point: 'the point as its decimal mark',
  comma: 'the comma as its decimal mark',
};

/** What a change to the definition would do. Things go by their names in app.yaml. */
export const plan = {
  /** By the pattern of a place in the file, the narrowest first. */
  places: {
    'entities.*.fields.*.values.*': 'the value "$3" of $1.$2',
    'entities.*.fields.*': 'the field $1.$2',
    'entities.*.define.*': 'the define $1.$2',
    'entities.*': 'the entity $1',
    'workflows.*.*.input.*': 'the input $3 of the action $1.$2',
    'workflows.*.*': 'the action $1.$2',
    'workflows.*': 'the actions of $1',
    'rules.*': 'the rules of $1',
    'roles.*.grants': 'the grants of $1',
    'roles.*': 'the role $1',
    'screens.*': 'the screen $1',
    'calls.*': 'the call $1',
    'errors.*': 'the error $1',
    'constants.*': 'the constant $1',
    app: 'the app',
  },
  keyOf: (key: string, place: string): string => `"${key}" of ${place}`,
  adds: (place: string): string => `Adds ${place}`,
  addsTo: (what: string, place: string): string => `Adds ${what} to ${place}`,
  sets: (place: string, value: string): string => `Sets ${place} to ${value}`,
  removes: (place: string): string => `Removes ${place}`,
  removesFrom: (what: string, place: string): string => `Removes ${what} from ${place}`,
  changes: (place: string, from: string, to: string): string => `Changes ${place} from ${from} to ${to}`,
  changesIn: (from: string, to: string, place: string): string => `Changes ${from} to ${to} in ${place}`,
  renames: (kind: string, from: string, to: string): string => `Renames the ${kind} ${from} to ${to}`,
  type: {
    multiple: 'multiple ',
    to: (entity: string): string => ` to ${entity}`,
    places: (count: number): string => ` with ${count} places`,
    formula: ' by formula',
  },
  converts: (field: string, from: string, to: string): string => `Converts ${field} from ${from} to ${to}`,
  mapping: (from: string, to: string | null): string => `"${from}" to ${to === null ? 'nothing' : `"${to}"`}`,
  maps: (mappings: string, field: string): string => `Maps ${mappings} in ${field}`,
  fills: (field: string): string => `Fills the empty values of ${field}`,
  firstState: (state: string, field: string): string => `Makes "${state}" the first state of ${field}`,

  converted: (field: string, count: number): string =>
    `${field} is converted without loss in ${records(count)}.`,
  roleKept: (count: number): string => `A renamed role stays with ${people(count)}.`,
  mapped: (field: string, count: number): string => `${field} is mapped to a new value in ${records(count)}.`,
  filled: (field: string, count: number): string => `${field} is filled in ${records(count)}.`,
  startsAs: (field: string, value: string, count: number): string =>
    `${field} starts as ${value} in ${records(count)}.`,
  rounded: (field: string, count: number, causes: string): string =>
    `${field} would lose part of its value in ${records(count)}: ${causes}`,
  notConverted: (field: string, count: number, causes: string): string =>
    `${field} cannot be converted, and would lose its value, in ${records(count)}: ${causes} Mend them first, or give it "map".`,
  cut: 'Places, leading zeros, a sign, the day or the time of day would be gone.',
  titleShared: 'It would keep a title that several records have, and not which of them is meant.',
  filesLost: 'It would keep the names of its files, and not the files.',
  noTitle: 'The linked record has no title, or a very long one.',
  noFiles: (label: string): string => `${label} cannot hold files.`,
  onlyOne: (label: string): string => `${label} holds only one value.`,
  notFound: {
    ref: (label: string): string => `${label} must be the key or the title of exactly one record.`,
    file: (label: string): string => `${label} holds only uploaded files.`,
  },
  signDropped: (field: string, sign: string): string =>
    `${field} keeps its numbers without their ${sign}. To show it, give the field "currency" or "unit".`,
  spellingAssumed: (field: string, example: string, way: keyof typeof SPELLINGS): string =>
    `No value of ${field} shows how ${example} is meant. It is read with ${SPELLINGS[way]}.`,
  spellingUnknown: (field: string, example: string): string =>
    `No value of ${field} shows how ${example} is meant. One that can be read in only one way, such as 25/03/2026 or 1.250,00, settles the others. For dates, so does the app's "locale".`,
  roleTaken: (roles: string, count: number): string =>
    `The role ${roles} is taken from ${people(count)}. If it is renamed, give the new one "was".`,
  loses: (field: string, values: string, count: number): string =>
    `${field} loses ${values} in ${records(count)}.`,
  stranded: (field: string, values: string, count: number, example: string): string =>
    `${records(count)} would be stranded in ${values}, which ${field} does not have. Say where they go: ${example}`,
  required: (field: string, count: number): string =>
    `${field} is required, but would be empty in ${records(count)}. Give it "fill", or fill them in first.`,
  misfit: (field: string, count: number, faults: string): string =>
    `${field} would not fit ${records(count)}: ${faults} Mend them first, or give it "map".`,
  fillMisfit: (type: string): string => `"fill" gives no ${type}.`,
  fillFault: (field: string, fault: string): string =>
    `The "fill" of ${field} reads the records as they are now: ${fault}`,
  overflow: (cause: string): string => `A new formula, rule or "fill" fails on the records. ${cause}`,
  fieldDropped: (field: string, count: number): string =>
    `${field} is dropped, ${count === 0 ? 'and holds no values' : `with its values in ${records(count)}`}.`,
  entityDropped: (entity: string, count: number): string =>
    `${entity} is dropped, ${count === 0 ? 'and has no records' : `with ${records(count)} and their history`}.`,
  ifRenamed: (heir: string, old: string): string => ` If it is now called ${heir}, give that "was: ${old}".`,

  uniqueRule: (field: string): string => `the rule that ${field} is unique`,
  rule: (kind: string, entity: string, line: number | null): string =>
    `the ${kind} rule of ${entity} in line ${line}`,
  untested: (rule: string): string =>
    `Existing records were not tested against ${rule}. It holds from the next write.`,
  breaks: {
    lock: (count: number, rule: string): string => `${records(count)} will be locked by ${rule}.`,
    warning: (count: number, rule: string): string =>
      `${records(count)} would break ${rule}, which may only warn.`,
    check: (count: number, rule: string): string =>
      `${records(count)} would break ${rule}. They stay as they are, but must be mended with their next change.`,
    invariant: (count: number, rule: string): string =>
      `${records(count)} would break ${rule}. Mend them first.`,
  },

  access: {
    public: 'The public',
    unheld: (roles: string[]): string => `The role ${roles.join(' and ')}, which nobody has yet,`,
    holder: (roles: string[]): string =>
      roles.length > 0 ? `Someone with the role ${roles.join(' and ')}` : 'Someone with no role',
    create: (fields: string, entity: string): string => `give ${fields} to a new ${entity}`,
    deed: (permission: string, entity: string, fields?: string): string =>
      `${permission} ${fields ? `${fields} of ` : ''}${entity}`,
    run: (action: string, entity: string): string => `run ${action} on ${entity}`,
    change: (who: string, gains: boolean, deed: string, isWhole: boolean): string =>
      `${who} ${gains ? 'can now' : 'can no longer'} ${deed}${isWhole ? '' : ' in some cases'}`,
    records: (count: number): string => records(count),
    morePeople: (count: number): string => counted(count, 'more person', 'more people'),
    uncounted: (count: number): string => `${people(count)} not counted`,
  },
};
