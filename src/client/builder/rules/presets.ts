/** The common rules by name. Each starts from the keys that it most likely needs. */
import { GAP } from '../../../core/conditions/model.ts';
import { declaredFields, isStored, type Entity, type Field } from '../../../core/definition/model.ts';
import { USER } from '../../../core/definition/names.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { untrackedDependency } from '../../../core/expression/dependencies.ts';
import {
  hasChoices,
  isBoolean,
  isDated,
  isFile,
  isLink,
  isNumeric,
  isOnAScale,
  isSetByEngine,
  isState,
  valueKindOf,
} from '../../../core/fields/field-types.ts';

export const PRESETS = [
  'required',
  'unique',
  'overlap',
  'order',
  'future',
  'lock',
  'persons',
  'own',
] as const;
export type Preset = (typeof PRESETS)[number];

/** What is picked in a rule that asks for fields and not for a sentence. */
export interface Picks {
  first?: string;
  /** A field, or for `persons` an action. */
  second?: string;
  isStrict?: boolean;
}

/** The fields that `unique` and `no_overlap` can compare. */
export const comparableFields = (entity: Entity): Field[] =>
  [...declaredFields(entity), entity.fields.get('created_by')!].filter(
    (field) => !field.multiple && !isFile(field) && !untrackedDependency(field.formula ?? null),
  );

export const spanFields = (entity: Entity): Field[] => comparableFields(entity).filter(isOnAScale);

export const timeFields = (entity: Entity): Field[] =>
  declaredFields(entity).filter((field) => isOnAScale(field) && !isNumeric(field));

export const enteredDates = (entity: Entity): Field[] =>
  timeFields(entity).filter((field) => isDated(field) && isStored(field));

export const personFields = (entity: Entity): Field[] =>
  [...declaredFields(entity), entity.fields.get('created_by')!].filter(({ to }) => to === USER);

export const optionalFields = (entity: Entity): Field[] =>
  declaredFields(entity).filter(
    (field) => !field.required && isStored(field) && !isSetByEngine(field) && !isBoolean(field),
  );

/** Two fields of one kind in the table's order, the given one among them if it can be. */
function pairOf(fields: Field[], given?: Field): [Field, Field] | [] {
  const pairs = fields.flatMap((start, index): [Field, Field][] => {
    const end = fields.slice(index + 1).find((other) => valueKindOf(other) === valueKindOf(start));
    return end ? [[start, end]] : [];
  });
  return (
    pairs.find((pair) => pair.includes(given!)) ??
    pairs.find(([start]) => !isNumeric(start)) ??
    pairs[0] ??
    []
  );
}

/** Whether the table has the fields that the rule needs. */
export function isPossible(preset: Preset, entity: Entity): boolean {
  if (preset === 'required') return optionalFields(entity).length > 0;
  if (preset === 'future') return enteredDates(entity).length > 0;
  if (preset === 'overlap') return pairOf(spanFields(entity)).length > 0;
  return preset !== 'order' || pairOf(timeFields(entity)).length > 0;
}

export const hasValue = ({ name, multiple }: Field): string =>
  multiple ? `${name}.size() > 0` : `${name} != null`;

/** Limits a rule to records in which these fields are filled. Nothing where they always are. */
export const whenFilled = (...fields: Field[]): string | undefined =>
  fields
    .filter(({ required }) => !required)
    .map(hasValue)
    .join(' && ') || undefined;

export function keysOfPicks(preset: Preset, entity: Entity, picks: Picks): YamlMap {
  const [first, second] = [picks.first, picks.second].map((name) => entity.fields.get(name ?? ''));
  const unfinished = { check: GAP };
  if (preset === 'required') return first ? { check: hasValue(first), field: first.name } : unfinished;
  if (preset === 'future' && first) {
    const check = `${first.name} >= ${valueKindOf(first) === 'date' ? 'today' : 'now'}`;
    // Tested on every edit, it would stop all work on a record once its day has passed.
    return { check, on: ['create'], when: whenFilled(first), field: first.name };
  }
  if (!first || !picks.second) return unfinished;
  if (preset === 'order') {
    const check = `${first.name} ${picks.isStrict ? '>' : '>='} ${second!.name}`;
    return { check, when: whenFilled(second!, first), field: first.name };
  }
  const action = picks.second.replace(/^action /, '');
  if (!second) return { check: `${first.name} != me`, on: [action], when: undefined, field: undefined };
  return {
    check: `${second.name} != ${first.name}`,
    on: undefined,
    when: whenFilled(second),
    field: second.system ? undefined : second.name,
  };
}

/** The first values of a new rule. `given` is the column from which it was started. */
export function startOf(preset: Preset, entity: Entity, given?: Field): { picks: Picks; keys: YamlMap } {
  const among = (fields: Field[]): Field | undefined => fields.find((field) => field === given);
  const picked = (picks: Picks, more?: YamlMap): ReturnType<typeof startOf> => ({
    picks,
    keys: { ...keysOfPicks(preset, entity, picks), ...more },
  });
  const state = declaredFields(entity).find(isState);
  const stateSentence = state ? firstSentence(state) : GAP;
  switch (preset) {
    case 'required':
      return picked({ first: among(optionalFields(entity))?.name }, { when: stateSentence });
    case 'order': {
      const [start, end] = pairOf(timeFields(entity), given);
      return picked({ first: end?.name, second: start?.name });
    }
    case 'future':
      return picked({ first: (among(enteredDates(entity)) ?? enteredDates(entity)[0])?.name });
    case 'persons':
      return picked({ first: (among(personFields(entity)) ?? personFields(entity)[0])?.name });
    case 'unique':
      return { picks: {}, keys: { unique: among(comparableFields(entity)) ? [given!.name] : [] } };
    case 'overlap': {
      const [from, to] = pairOf(spanFields(entity), given);
      const shared = comparableFields(entity).filter(
        (field) => !field.system && (isLink(field) || hasChoices(field)),
      );
      const per = among(shared) ?? shared.find((field) => field.to && field.to !== USER);
      return { picks: {}, keys: { no_overlap: { from: from?.name, to: to?.name, per: per && [per.name] } } };
    }
    case 'lock': {
      const lock = given && (isBoolean(given) || hasChoices(given)) ? firstSentence(given) : stateSentence;
      return { picks: {}, keys: { lock } };
    }
    case 'own':
      return { picks: {}, keys: { check: given ? firstSentence(given) : GAP } };
  }
}

function firstSentence(field: Field): string {
  if (isBoolean(field)) return field.name;
  if (field.multiple || isFile(field)) return hasValue(field);
  return `${field.name} ${isOnAScale(field) ? '<=' : '=='} ${GAP}`;
}
