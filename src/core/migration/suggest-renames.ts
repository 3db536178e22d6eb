import { distance } from 'fastest-levenshtein';
import { declaredFields, type Entity, type Field } from '../definition/model.ts';
import { typeOfField } from '../expression/types.ts';
import type { Migration } from './compare.ts';

interface Labelled {
  name: string;
  label: string;
}

function likeness(a: Labelled, b: Labelled): number {
  const sharesWord = a.name.split('_').some((word) => word.length > 2 && b.name.includes(word));
  const spelling = 1 - distance(a.name, b.name) / Math.max(a.name.length, b.name.length);
  return a.label === b.label ? 1 : Math.max(spelling, sharesWord ? 0.5 : 0);
}

function sharedFields(a: Entity, b: Entity): number {
  const fields = declaredFields(a);
  return fields.filter(({ name }) => b.fields.has(name)).length / Math.max(1, fields.length);
}

function likeliest<T>(candidates: T[], score: (candidate: T) => number): T | undefined {
  return candidates.filter((one) => score(one) >= 0.5).sort((a, b) => score(b) - score(a))[0];
}

/** The new field that a dropped one was probably meant to become. */
export function likelyFieldRename({ tables }: Migration, old: Field): Field | undefined {
  const { columns, dropped } = tables.find(({ from }) => from === old.entity)!;
  const added = columns.filter(({ from, fill }) => !from && !fill).map(({ field }) => field);
  const isAlike = (field: Field): boolean => typeOfField(field).kind === typeOfField(old).kind;
  const isOnlyPair = dropped.length === 1 && added.filter(isAlike).length === 1;
  return likeliest(
    added,
    (field) => likeness(old, field) + (isAlike(field) ? (isOnlyPair ? 0.5 : 0.1) : -0.2),
  );
}

export function likelyEntityRename({ newEntities }: Migration, old: Entity): Entity | undefined {
  return likeliest(newEntities, (entity) => Math.max(likeness(old, entity), sharedFields(old, entity)));
}
