import type { RecordPart } from '../definition/model.ts';
import { inSentence as noun } from '../definition/names.ts';

const VERBS = { read: 'read', create: 'create', update: 'change', delete: 'delete', restore: 'restore' };

export type Verb = keyof typeof VERBS;

/** Arguments are the app's own labels, as they would stand alone. */
export const en = {
  /** A label inside a sentence. */
  noun,
  labels: {
    user: 'User',
    users: 'Users',
    name: 'Name',
    email: 'Email',
    roles: 'Roles',
    active: 'Active',
    version: 'Version',
    created_at: 'Created',
    created_by: 'Created by',
    updated_at: 'Updated',
    updated_by: 'Updated by',
  },
  adminHelp: 'May do everything, and manages people.',
  hidden: 'hidden',

  /** These follow a field's label. */
  value: {
    required: 'is required',
    readOnly: 'cannot be changed',
    onlyByAction: 'changes only through an action',
    text: 'must be text',
    unstorable: 'contains a character that cannot be stored',
    tooShort: (least: string): string => `must have at least ${least} characters`,
    tooLong: (most: string): string => `must have at most ${most} characters`,
    pattern: 'is not in the expected format',
    email: 'must be an e-mail address, such as name@example.com',
    url: 'must be a web address that starts with http:// or https://',
    phone: 'must be a phone number, such as +44 20 7946 0000',
    number: 'must be a number, such as 12.5',
    whole: 'must be a whole number',
    tooSmall: (least: string): string => `must be at least ${least}`,
    tooLarge: (most: string): string => `must be at most ${most}`,
    within: (most: number): string => `must lie within ±${most}`,
    places: (most: number): string => `must have at most ${most} decimal place${most > 1 ? 's' : ''}`,
    digits: (most: number): string => `must have at most ${most} digits before the point`,
    oneOf: 'must be one of',
    listOf: 'must be a list of',
    file: 'must be an uploaded file',
    fileKinds: (kinds: string): string => `takes only ${kinds} files`,
    fileSize: (size: string): string => `takes files of at most ${size}`,
  },

  signIn: 'Sign in to do this.',
  wrongSignIn: 'The e-mail address or the password is wrong.',
  wrongPassword: 'The current password is wrong.',
  tooManyGuesses: (minutes: number): string => `Too many wrong passwords. Try again in ${minutes} minutes.`,
  tooManyAttempts: (minutes: number): string => `Too many attempts. Try again in ${minutes} minutes.`,
  codeNeeded: 'Enter the code from your authenticator app, or a recovery code.',
  wrongCode: 'The code is wrong, or has been used.',
  deadLink: 'This link has been used or has expired. Ask for a new one.',
  slowSignIn: 'This sign-in has expired. Sign in again.',
  /** The first paragraph is the subject. */
  linkMail: {
    invitation: (days: number): string =>
      `You are invited\n\nChoose a password with this link to sign in. It works once, for ${days} days.`,
    reset: (hours: number): string =>
      `Reset your password\n\nChoose a new password with this link. It works once, for ${hours} hours. If you do not need one, ignore this mail.`,
  },
  tooManyWrites: (minutes: number): string =>
    `Too much has been sent from your address. Try again in ${minutes} minutes.`,
  lastAdmin: 'This is the last active admin. Make someone else an admin first.',

  notFound: (entity: string): string => `There is no such ${noun(entity)}.`,
  mayNotAny: (verb: Verb, plural: string): string => `You may not ${VERBS[verb]} ${noun(plural)}.`,
  mayNot: (verb: Verb, entity: string): string => `You may not ${VERBS[verb]} this ${noun(entity)}.`,
  mayNotSo: (verb: Verb, entity: string): string =>
    `You may not ${VERBS[verb]} this ${noun(entity)} so that it has these values.`,
  mayNotSet: (fields: string[], entity: string): string =>
    `You may not set ${fields.map(noun).join(', ')} on this ${noun(entity)}.`,
  mayNotRun: (action: string, entity: string): string =>
    `You may not run "${action}" on this ${noun(entity)}.`,
  adminOnly: (field: string): string => `Only an admin may change ${noun(field)}.`,

  stale: (entity: string): string => `This ${noun(entity)} has changed since you read it.`,
  noSuchTarget: (field: string, target: string): string => `${field}: there is no such ${noun(target)}.`,
  notOffered: (field: string, target: string): string =>
    `${field}: this ${noun(target)} cannot be chosen here.`,
  locked: (entity: string, state: string | null): string =>
    `This ${noun(entity)} is locked${state ? ` while it is ${noun(state)}` : ''}.`,
  wrongState: (action: string, entity: string, state: string | null): string =>
    `"${action}" is not possible while the ${noun(entity)} is ${state ? noun(state) : 'in its present state'}.`,
  guard: (action: string): string => `The conditions for "${action}" are not met.`,
  ruleBroken: (entity: string, field?: string): string =>
    `${field ?? `The ${noun(entity)}`} breaks one of the app's rules.`,
  notUnique: (entity: string, fields: string[]): string =>
    `Another ${noun(entity)} has the same ${fields.map(noun).join(' and ')}.`,
  overlap: (entity: string): string => `This overlaps another ${noun(entity)}.`,
  inUse: (entity: string, users: string | null): string =>
    `The ${noun(entity)} cannot be deleted, because ${users ? noun(users) : 'other records'} refer to it.`,
  notInTrash: (entity: string): string => `This ${noun(entity)} is not in the trash.`,
  targetInTrash: (target: string): string =>
    `The ${noun(target)} that it refers to is in the trash. Restore that first.`,
  outgrown: (entity: string): string => `The ${noun(entity)} no longer fits the app.`,
  backupFailed: (cause: string): string => `The scheduled backup failed. ${cause}`,
  mentioned: (author: string | null, record: string): string =>
    `${author ?? 'Someone'} mentioned you on ${record}`,
  /** Ends "Someone can now …" in a plan. */
  readPart: (part: RecordPart, entity: string): string =>
    `read the ${part === 'comments' ? 'comments on' : 'history of'} ${entity}`,
  mayNotReadPart: (part: RecordPart, label: string): string =>
    `You may not ${part === 'comments' ? 'read or write comments on' : 'read the history of'} this ${noun(label)}.`,
};
