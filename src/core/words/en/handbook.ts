import { prose, type Filling } from '../../handbook/prose.ts';
import type { Prose } from '../../protocol/handbook.ts';
import { allOf, anyOf, figure, inQuotes, noun } from './grammar.ts';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** The sentences of an app's handbook. Labels come as they would stand alone. */
export const handbook = {
  figure,
  inQuotes,
  anyOf,
  chapters: {
    purpose: 'What it does and for whom',
    screens: 'Screens and routes',
    entities: 'Entities and fields',
    states: 'States and transitions',
    rules: 'Validation rules',
    roles: 'Roles and permissions',
    calls: 'Calls',
    errors: 'Errors',
    constants: 'Constants and limits',
  },

  purpose: {
    keeps: (plurals: string[]): string => `It keeps ${allOf(plurals.map(noun))}.`,
    region: (zone: string, locale: string): string =>
      `Its clock is that of ${zone}, and it writes dates and numbers as in ${locale}.`,
    isFor: 'It is for:',
  },

  screens: {
    title: 'Screens',
    head: ['Screen', 'Route', 'What it is', 'For'],
    dashboard: (tiles: string[]): string => `A dashboard: ${tiles.join('; ')}`,
    table: (plural: string): string => `A table of ${noun(plural)}`,
    board: (plural: string, field: string): string => `A board of ${noun(plural)}, in lanes by ${field}`,
    calendar: (plural: string, field: string): string => `A calendar of ${noun(plural)}, by ${field}`,
    form: (entity: string, asked: string[]): string =>
      `A form for a new ${noun(entity)}, which asks for ${allOf(asked) || 'nothing'}`,
    where: (condition: Filling): Prose => prose`, where ${condition}`,
    path: (labels: string[]): string => labels.join('’s '),
    shows: (columns: string[]): string => `It shows ${allOf(columns)}.`,
    page: (entity: string): string => `${entity} page`,
    sections: (labels: string[]): string => `One record, in sections: ${labels.join('; ')}.`,
    readers: 'Who may read it',
    inherited: (admin: string): string =>
      `A role has the screens of the roles that it includes, and ${admin} has all.`,
    onlyReadable: 'A screen shows each person only what they may read.',
    ownPage: (path: Filling): Prose => prose`Every record also has a page of its own, at ${path}.`,
  },

  entities: {
    lead: 'An entity is a kind of record. Besides its fields, every record keeps who made and last changed it, and when.',
    diagram: 'How the records refer to each other',
    partOf: 'part of',
    andMore: (first: string, count: number): string => `${first} and ${count} more`,
    user: 'Someone who can sign in.',
    owned: (owner: string): string => `Each is part of one ${noun(owner)}.`,
    knownBy: (field: string): string => `Each is known by its ${field}.`,
    fieldsOf: (entity: string): string => `Fields of ${entity}`,
    head: ['Field', 'Holds', 'Details'],
    kinds: {
      text: 'Text',
      longtext: 'Long text',
      email: 'E-mail address',
      url: 'Web address',
      phone: 'Phone number',
      integer: 'Whole number',
      decimal: 'Number',
      boolean: 'Yes or no',
      date: 'Date',
      time: 'Time of day',
      datetime: 'Date and time',
      choice: 'Choice',
      state: 'State',
      ref: 'Link',
      file: 'File',
      sequence: 'Running number',
    },
    several: (kind: string): string => `${kind}s`,
    link: (plural: string): string => `Link to ${noun(plural)}`,
    amount: (currency: string): string => `Amount in ${currency}`,
    list: (plural: string): string => `List of ${noun(plural)}`,
    lines: 'Entered and deleted with it.',
    referring: (field: string): string => `Those that name it as their ${field}.`,
    required: 'Required.',
    unique: 'No two are the same.',
    noValues: 'No values',
    characters: ' characters',
    between: (least: string, most: string): string => `From ${least} to ${most}.`,
    atLeast: (least: string): string => `At least ${least}.`,
    atMost: (most: string): string => `At most ${most}.`,
    numbered: (pattern: Filling): Prose => prose`Numbered as ${pattern}.`,
    matches: (pattern: Filling): Prose => prose`Must match ${pattern}.`,
    takes: (kinds: string[]): string => `Takes ${anyOf(kinds)}.`,
    formula: (value: Filling): Prose => prose`Worked out as ${value}.`,
    startsAs: (value: Filling): Prose => prose`Starts as ${value}.`,
    onlyWhere: (condition: Filling): Prose => prose`Only where ${condition}.`,
    readonly: 'Set by the app, never typed.',
    clears: (target: string): string => `Deleting the ${noun(target)} empties this field.`,
    cascades: (target: string, entity: string): string =>
      `Deleting the ${noun(target)} deletes the ${noun(entity)} too.`,
    standsFor: (name: Filling, meaning: Filling): Prose => prose`${name} stands for ${meaning}.`,
  },

  states: {
    none: 'No record has states or actions.',
    diagram: (state: string, plural: string): string => `How ${state} changes for ${noun(plural)}`,
    events: new Map([
      ['create', 'is created'],
      ['update', 'is edited'],
      ['delete', 'is deleted'],
      ['change', 'is created or changes in any way'],
    ]),
    goesThrough: (action: string): string => `goes through ${inQuotes(action)}`,
    happens: (entity: string, events: string[]): string => `the ${noun(entity)} ${anyOf(events)}`,
    everyMinutes: (count?: string): string => (count ? `every ${count} minutes` : 'every minute'),
    hourly: 'every hour',
    daily: (time: string): string => `every day at ${time}`,
    weekly: (weekday: number, time: string): string =>
      `every ${WEEKDAYS[weekday] ?? 'Monday to Friday'} at ${time}`,
    monthly: (day: string, time: string): string => `on day ${day} of every month at ${time}`,
    onSchedule: (schedule: Filling): Prose => prose`on the schedule ${schedule}`,
    runBy: (roles: string[]): string => `Run by ${anyOf(roles)}.`,
    runsWhen: (event: string): string => `Runs by itself when ${event}.`,
    runsAt: (times: Filling): Prose => prose`Runs by itself ${times}.`,
    changes: (state: string, from: string | null, to: string): string =>
      `Changes ${state}${from ? ` from ${from}` : ''} to ${to}.`,
    onlyWhile: (state: string, values: string): string => `Only while ${state} is ${values}.`,
    required: (input: string): string => `${input} (required)`,
    asks: (inputs: string[]): string => `Asks for ${allOf(inputs)}.`,
    onlyIf: (condition: Filling): Prose => prose`Only if ${condition}.`,
    otherwise: (message: Filling): Prose => prose`Otherwise: ${message}`,
  },

  steps: {
    empty: 'empty',
    setsSeveral: 'sets:',
    empties: (field: string): string => `empties ${field}.`,
    sets: (field: string, value: Filling): Prose => prose`sets ${field} to ${value}.`,
    creates: (entity: string, hasValues: boolean): string =>
      `creates a new ${noun(entity)}${hasValues ? ', with:' : '.'}`,
    changes: (records: Filling): Prose => prose`changes ${records}:`,
    deletes: (records: Filling): Prose => prose`deletes ${records}.`,
    runs: (action: string, records: Filling): Prose => prose`runs ${inQuotes(action)} on ${records}.`,
    tells: (people: Filling, message: Filling): Prose => prose`tells ${people}: ${message}`,
    sends: (webhook: string): string => `sends ${inQuotes(webhook)} to another system.`,
    does: 'does this:',
    each: (item: string, list: Filling): Prose => prose`each ${noun(item)} in ${list}`,
    for: (each: Filling): Prose => prose`for ${each}`,
    if: (condition: Filling): Prose => prose`if ${condition}`,
    separator: ', ',
  },

  rules: {
    lead: 'What a single field must hold is said with the fields, above.',
    some: 'These rules come on top. They bind everyone, admins too, in forms, imports and the API alike.',
    none: 'The app has no further rules.',
    unique: (plural: string, fields: string[]): string =>
      `No two ${noun(plural)} have the same ${allOf(fields)}.`,
    noOverlap: (plural: string, fields: string[], from: string, to: string): string =>
      `No two ${noun(plural)}${fields.length > 0 ? ` with the same ${allOf(fields)}` : ''} overlap between ${from} and ${to}.`,
    openEnded: (to: string): string => `One with no ${to} runs on for ever.`,
    always: (condition: Filling): Prose => prose`At all times, it must hold that ${condition}.`,
    check: (condition: Filling): Prose => prose`It must hold that ${condition}.`,
    checkWhen: (event: string, condition: Filling): Prose =>
      prose`When ${event}, it must hold that ${condition}.`,
    lock: (entity: string, condition: Filling): Prose =>
      prose`Nobody can edit or delete the ${noun(entity)}${condition && prose` while ${condition}`}.`,
    free: (fields: string[]): string => `Only ${allOf(fields)} can still be changed.`,
    appliesIf: (condition: Filling): Prose => prose`This applies only if ${condition}.`,
    warning: (condition: Filling): Prose =>
      prose`It is only a warning, which can be confirmed${condition && prose`, if ${condition}`}.`,
    message: (message: Filling): Prose => prose`The message: ${message}`,
  },

  roles: {
    lead: 'Nothing is allowed until a role allows it, and someone with several roles may do what any of them allows.',
    noPublic: 'Without signing in, nobody can read or change a record.',
    public: 'Anyone, signed in or not',
    title: 'Who can do what',
    records: 'Records',
    all: 'All',
    star: 'A star (*) means only some records or some fields, as set out below.',
    verbs: { read: 'read', create: 'create', update: 'change', delete: 'delete' } as Record<string, string>,
    includes: (roles: string[]): string => `May do all that ${allOf(roles)} may.`,
    noGrants: 'Has no grants.',
    someRecords: (plural: string): string => noun(plural),
    allRecords: (plural: string): string => `all ${noun(plural)}`,
    deeds: (verbs: string[], records: string): string => `${allOf(verbs)} ${records}`,
    /** Without `records`, they have just been named. */
    runs: (actions: string[], records: string | null): string =>
      `run ${allOf(actions.map(inQuotes))} on ${records ?? 'them'}`,
    nothing: (records: string): string => `do nothing to ${records}`,
    may: (deeds: string[], condition: Filling): Prose =>
      prose`May ${deeds.join(', and ')}${condition && prose`${deeds.length > 1 && ','} where ${condition}`}.`,
    allBut: (fields: string[]): string => `All fields but ${allOf(fields)}.`,
    only: (fields: string[]): string =>
      fields.length > 0 ? `Only ${allOf(fields)}.` : 'None of its fields.',
    audiences: {
      title: 'Comments and history',
      usual:
        'Whoever may read a record reads its history, as far as they may read its fields. If they are signed in they also read and write its comments, unless their grant lists the only fields that they may read.',
      exceptions: 'These records differ:',
      parts: {
        comments: (plural: string): string => `Comments on ${noun(plural)} are`,
        history: (plural: string): string => `The history of ${noun(plural)} is`,
      },
      open: (part: string, roles: string[] | null, condition: Filling): Prose =>
        prose`${part} for ${roles || condition ? 'admins, and for those' : 'all'} who read the record${roles && ` and have the role ${anyOf(roles)}`}${condition && prose`, where ${condition}`}.`,
      closed: {
        comments: (plural: string): string => `There are no comments on ${noun(plural)}.`,
        history: (plural: string): string => `Only admins read the history of ${noun(plural)}.`,
      },
    },
  },

  calls: {
    lead: (path: Filling): Prose =>
      prose`Other programs can do all that a person can, under the same rules and permissions: ${path} lists how.`,
    none: 'The app has no calls of its own.',
    queries: 'Questions that it answers',
    webhooks: 'What it tells other systems',
    everyone: 'everyone who is signed in',
    at: (path: Filling, callers: string): Prose => prose`At ${path}, for ${callers}.`,
    asks: (inputs: string[]): string => `It asks for ${allOf(inputs)}.`,
    answers: 'It answers:',
    sentBy: (actions: string[], setting: Filling): Prose =>
      prose`Sent by ${anyOf(actions.map(inQuotes)) || 'no action'}, to the address in the setting ${setting}.`,
    holds: 'It holds:',
  },

  errors: {
    head: ['Code', 'Message', 'Given by'],
    byAction: (action: string, plural: string): string => `${inQuotes(action)} on ${noun(plural)}`,
    byRule: (plural: string): string => `A rule of ${noun(plural)}`,
    byNothing: 'Nothing',
    none: 'The app has no errors of its own.',
    everywhere: 'In every app',
    builtInTitle: 'Built-in errors',
    builtInHead: ['Code', 'Meaning'],
    builtIn: {
      REQUIRED: 'A required field is empty.',
      BAD_VALUE: 'A value does not fit its field.',
      UNKNOWN_FIELD: 'There is no such field.',
      READ_ONLY: 'People do not set this field.',
      NOT_UNIQUE: 'Another record has the same value.',
      OVERLAP: 'Another record takes the same time.',
      LOCKED: 'The record is locked.',
      RULE_BROKEN: 'A rule with no error of its own is broken.',
    },
  },

  constants: {
    title: 'Constants',
    head: ['Constant', 'Value', 'Meaning'],
    none: 'The app has no constants.',
    limitsTitle: 'Limits',
    limitsHead: ['What', 'At most', 'Setting'],
    /** Those that people meet. The rest concern only whoever writes the definition or runs the server. */
    limits: {
      uploadBytes: 'An uploaded file',
      csvBytes: 'An imported CSV file',
      workbookBytes: 'An imported workbook, unzipped',
      bodyBytes: 'One request',
      pageRecords: 'Records in one page of a list',
      batchRequests: 'Changes in one batch',
      actionWrites: 'Changes that one action sets off',
      readSeconds: 'Seconds for one read',
    },
  },
};
