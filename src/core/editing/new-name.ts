import anyAscii from 'any-ascii';
import type { App, Entity } from '../definition/model.ts';
import {
  EVENTS,
  isReservedEntityName,
  isReservedFieldName,
  MAX_NAME_LENGTH,
  PERMISSIONS,
  sentenceCase,
} from '../definition/names.ts';
import { keysAt } from './document.ts';

/** A lower_snake name for a label in any script. `noun` stands in, or goes first, where the label gives no letter to start with. */
export function newName(label: string, noun: string, isTaken: (name: string) => boolean): string {
  const words =
    anyAscii(label.normalize('NFKC').replace(/['’]/g, ''))
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const stem = (/^[a-z]/.test(words[0] ?? '') ? words : [noun, ...words])
    .join('_')
    .slice(0, MAX_NAME_LENGTH - 4)
    .replace(/_$/, '');
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}_${count}`;
  return name;
}

/** Fields, lists and named expressions share their names. */
export const isMemberNameTaken = (entity: Entity, name: string): boolean =>
  isReservedFieldName(name) ||
  [entity.fields, entity.lists, entity.defines].some((members) => members.has(name));

export function newMemberName(entity: Entity, label: string, alsoTaken: string[] = []): string {
  return newName(label, 'field', (name) => isMemberNameTaken(entity, name) || alsoTaken.includes(name));
}

export function newActionName(entity: Entity, label: string, alsoTaken: string[] = []): string {
  const taken = [...EVENTS, ...PERMISSIONS, ...entity.actions.keys(), ...alsoTaken];
  return newName(label, 'action', (name) => taken.includes(name));
}

export function newEntityName(app: App, label: string): string {
  const name = newName(label, 'table', () => false);
  return newName(isReservedEntityName(`${name}_`) ? `table ${name}` : name, 'table', (one) =>
    app.entities.has(one),
  );
}

const NOUNS = { screens: 'screen', roles: 'role', calls: 'call', errors: 'error', constants: 'constant' };

export function newNameIn(app: App, section: keyof typeof NOUNS, label: string): string {
  const builtIn = section === 'roles' ? ['admin', 'public'] : section === 'screens' ? ['api', 'r'] : [];
  const taken = [...builtIn, ...Object.keys(keysAt(app, [section]))].map((name) => name.toLowerCase());
  const name = newName(label, NOUNS[section], (one) => taken.includes(one));
  return section === 'errors' || section === 'constants' ? name.toUpperCase() : name;
}

/** A label is written only where the name does not give it. */
export const labelToWrite = (label: string, name: string): string | undefined =>
  label.trim() === '' || label.trim() === sentenceCase(name) ? undefined : label.trim();
