import type { reasons as en } from '../en/reasons.ts';
import { prose } from '../../handbook/prose.ts';
import { allOf, anyOf, inQuotes } from './grammar.ts';

export const reasons: typeof en = {
  deactivated: 'Die Person ist deaktiviert und kann sich nicht anmelden.',
  hidden: 'Die Person darf den Datensatz nicht lesen; für sie gibt es ihn nicht.',
  lineStays: 'Eine Zeile wechselt nie zu einem anderen Datensatz.',
  formula: (field) => `${field} wird aus anderen Werten berechnet.`,
  byAction: (field) => `${field} ändert sich nur durch eine Aktion.`,
  byApp: (field) => `${field} wird von der App gesetzt.`,
  byAdmin: (field) => `Nur Admins ändern ${field}.`,
  canChange: (fields) => `Die Person kann ${allOf(fields)} ändern. Die Eingaben müssen die Regeln erfüllen.`,
  noField: 'Ihre Berechtigungen umfassen kein Feld, das sich ändern lässt.',
  usersStay: 'Personen werden deaktiviert, nie gelöscht.',
  warned: (message) => `Die Person muss zuerst eine Warnung bestätigen: ${inQuotes(message)}`,
  trialRefused: (message) => `Ein Probelauf wird abgelehnt: ${inQuotes(message)}`,
  nothingToChoose: (field, target) =>
    `Für ${field} steht nichts zur Wahl: Die Person darf keinen passenden Eintrag aus ${inQuotes(target)} lesen.`,
  noOtherValue: (field) => `Für ${field} gibt es keinen anderen Wert.`,
  onlyEmptied: (field) => `Die Person kann ${field} leeren, aber keinen anderen Wert eintragen.`,
  everyValueRefused: (message) => `Jeder andere Wert wird abgelehnt: ${inQuotes(message)}`,
  triedValuesRefused: (message) => `Die erprobten Werte werden abgelehnt: ${inQuotes(message)}`,
  withoutInput: (message) => `Ohne Eingabe: ${inQuotes(message)}`,
  asks: (inputs) => `Die Aktion fragt nach ${allOf(inputs)}, und die Regeln werden mit der Eingabe geprüft.`,

  grantOf: (role, parent) => `Die Berechtigung von ${role}${parent ? ` für ${parent}` : ''}`,
  adminGrant: 'Die Berechtigung als Admin',
  leavesOut: (grant, field) => `${grant} umfasst ${field} nicht.`,
  everywhere: (grant) => `${grant} gilt für jeden Datensatz.`,
  applies: (grant, applies) => `${grant} greift${applies ? '' : ' nicht'}.`,
  condition: (condition) => prose` Ihre Bedingung ist ${condition}.`,
  noGrant: (roles) => `Keine ihrer Rollen erlaubt das. Dafür braucht es ${anyOf(roles) || 'Admin'}.`,
  locked: (entity, reason, message) =>
    `${entity} ist gesperrt${reason ? `, denn ${reason}` : ''}.${message ? ` ${inQuotes(message)}` : ''}`,
  lockedBut: (entity, field) => `${entity} ist gesperrt, aber die Sperre lässt ${field} frei.`,
  broken: (message) =>
    `So wie der Datensatz jetzt ist, würde eine Regel die Änderung ablehnen.${message ? ` ${inQuotes(message)}` : ''}`,
  startsFrom: (starts, state, present) => `Die Aktion geht von ${starts} aus, und ${state} ist ${present}.`,
  guardMet: 'Die Bedingung der Aktion ist erfüllt.',
  guardUnmet: (message) => `Die Bedingung der Aktion ist nicht erfüllt: ${inQuotes(message)}`,
  furtherPart: 'Ein weiterer Teil der Bedingung',
  oneOfThese: 'Mindestens eines davon',
  allOfThese: 'Alles davon',
  empty: 'leer',
  filled: 'ausgefüllt',
};
