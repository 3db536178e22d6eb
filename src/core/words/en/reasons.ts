import { prose, type Filling } from '../../handbook/prose.ts';
import type { Prose } from '../../protocol/handbook.ts';
import { allOf, anyOf, inQuotes, noun } from './grammar.ts';

/** Why a person can or cannot do something to a record. */
export const reasons = {
  deactivated: 'They are deactivated, and cannot sign in.',
  hidden: 'They may not read the record, so for them it does not exist.',
  lineStays: 'A line never moves to another record.',
  formula: (field: string): string => `${field} is worked out from other values.`,
  byAction: (field: string): string => `${field} changes only through an action.`,
  byApp: (field: string): string => `${field} is set by the app.`,
  byAdmin: (field: string): string => `Only an admin changes ${field}.`,
  canChange: (fields: string[]): string =>
    `They can change ${allOf(fields)}. What they enter must pass the rules.`,
  noField: 'Their grants cover no field that can be changed.',
  usersStay: 'Users are deactivated, never deleted.',
  warned: (message: string): string => `They must first confirm a warning: ${inQuotes(message)}`,
  trialRefused: (message: string): string => `A trial is refused: ${inQuotes(message)}`,
  nothingToChoose: (field: string, target: string): string =>
    `They have nothing to choose for ${field}: they may read no other ${noun(target)} that it takes.`,
  noOtherValue: (field: string): string => `${field} has no other value.`,
  onlyEmptied: (field: string): string => `They can empty ${field}, but give it no other value.`,
  everyValueRefused: (message: string): string => `Every other value is refused: ${inQuotes(message)}`,
  triedValuesRefused: (message: string): string =>
    `The values that were tried are refused: ${inQuotes(message)}`,
  withoutInput: (message: string): string => `With nothing entered: ${inQuotes(message)}`,
  asks: (inputs: string[]): string =>
    `It asks for ${allOf(inputs)}, and the rules are tested with what is entered.`,

  grantOf: (role: string, parent?: string): string =>
    `The grant of ${role}${parent ? ` on the ${noun(parent)}` : ''}`,
  adminGrant: 'The grant of an admin',
  leavesOut: (grant: string, field: string): string => `${grant} leaves out ${field}.`,
  everywhere: (grant: string): string => `${grant} applies to every record.`,
  applies: (grant: string, applies: boolean): string => `${grant} ${applies ? 'applies' : 'does not apply'}.`,
  condition: (condition: Filling): Prose => prose` Its condition is ${condition}.`,
  noGrant: (roles: string[]): string =>
    `None of their roles grants this. It takes ${anyOf(roles) || 'an admin'}.`,
  locked: (entity: string, reason: string | null, message: string | null): string =>
    `The ${noun(entity)} is locked${reason ? `, because ${reason}` : ''}.${message ? ` ${inQuotes(message)}` : ''}`,
  lockedBut: (entity: string, field: string): string =>
    `The ${noun(entity)} is locked, but the lock leaves ${field} free.`,
  broken: (message: string | null): string =>
    `As the record stands, a rule would refuse the edit.${message ? ` ${inQuotes(message)}` : ''}`,
  startsFrom: (starts: string, state: string, present: string): string =>
    `It starts from ${starts}, and ${state} is ${present}.`,
  guardMet: 'The action’s condition is met.',
  guardUnmet: (message: string): string => `The action’s condition is not met: ${inQuotes(message)}`,
  furtherPart: 'A further part of the condition',
  oneOfThese: 'At least one of these',
  allOfThese: 'All of these',
  empty: 'empty',
  filled: 'filled in',
};
