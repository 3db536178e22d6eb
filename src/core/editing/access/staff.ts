/**
 * Joins a table of staff to the app's people by their addresses. Both sides are look-ups, so the table stays the one
 * place where a team or a manager is changed, and someone who is added later is joined at once.
 */
import { declaredFields, isRef, type App, type Entity, type Field } from '../../definition/model.ts';
import { USER } from '../../definition/names.ts';
import { ignoresCase } from '../../fields/field-types.ts';
import { groupBy } from '../../group-by.ts';
import { keysAt, textIn } from '../document.ts';
import { fieldPath } from '../draft.ts';
import type { Edit } from '../edits.ts';
import { labelToWrite, newMemberName } from '../new-name.ts';
import { canGroup } from './ownership.ts';
import { addressKey, isAddress } from './people.ts';

/** A column that describes people, such as their team or their manager. */
export interface StaffColumn {
  field: Field;
  /** Set where its texts stand for other people. */
  names?: 'name' | 'email';
  /** Whether it looks like a way to group people, and so is proposed. */
  isUsual: boolean;
}

export interface StaffTable {
  name: Field;
  email: Field;
}

type Texts = (field: Field) => string[];

function describeColumn(field: Field, { name, email }: StaffTable, textsOf: Texts): StaffColumn {
  if (isRef(field)) return { field, isUsual: true };
  const texts = textsOf(field).filter((text) => text !== '');
  const distinct = [...new Set(texts)];
  const byName = groupBy(textsOf(name), (text) => text);
  const addresses = new Set(textsOf(email).map(addressKey));
  const mostAre = (test: (text: string) => boolean): boolean =>
    distinct.filter(test).length * 2 > distinct.length;
  if (mostAre((text) => isAddress(text) && addresses.has(addressKey(text))))
    return { field, names: 'email', isUsual: true };
  // A name that two people have would open one's records to the other.
  if (mostAre((text) => byName.has(text)) && distinct.every((text) => (byName.get(text)?.length ?? 0) < 2))
    return { field, names: 'name', isUsual: true };
  return { field, isUsual: texts.length > 0 && distinct.length * 3 <= texts.length * 2 };
}

export const mayDescribePeople = (field: Field): boolean =>
  (canGroup(field) || ignoresCase(field)) && !field.formula;

/** `textsOf` gives a field's value in each row. */
export function staffColumns(table: StaffTable, textsOf: Texts): StaffColumn[] {
  return declaredFields(table.email.entity)
    .filter((field) => field !== table.name && field !== table.email && mayDescribePeople(field))
    .map((field) => describeColumn(field, table, textsOf))
    .filter(({ field, names }) => names ?? !ignoresCase(field));
}

const fieldWithFormula = (app: App, entity: Entity, formula: string): Field | undefined =>
  declaredFields(entity).find(
    ({ name }) => textIn(keysAt(app, fieldPath(entity.name, name)).formula) === formula,
  );

/** Nothing is written that the definition has already. `personLabel` is that of the link from a row to its person. */
export function staffEdits(app: App, table: StaffTable, columns: StaffColumn[], personLabel: string): Edit[] {
  const { entity } = table.email;
  const edits: Edit[] = [];
  const added: string[] = [];
  function lookUp(
    holder: Entity,
    wish: string,
    label: string,
    to: string | undefined,
    formula: string,
  ): string {
    const present = fieldWithFormula(app, holder, formula);
    if (present) return present.name;
    const name = newMemberName(holder, wish, holder === app.user ? added : []);
    if (holder === app.user) added.push(name);
    const value = { type: to ? 'ref' : 'text', label: labelToWrite(label, name), to, formula };
    edits.push({ kind: 'set', path: fieldPath(holder.name, name), value });
    return name;
  }

  const personWith = (address: string): string => `db.user.filter(u, u.email == ${address}).first()`;
  const rowWith = (field: Field, value: string, item = 'r'): string =>
    `db.${entity.name}.filter(${item}, ${item}.${field.name} == ${value}).first()`;
  const person = lookUp(entity, personLabel, personLabel, USER, personWith(table.email.name));
  for (const { field, names } of columns) {
    const value = `${rowWith(table.email, 'email')}.${field.name}`;
    const add = (to: string | undefined, formula: string): string =>
      lookUp(app.user, field.name, field.label, to, formula);
    if (names === 'email') add(USER, personWith(value));
    else if (names) add(USER, `${rowWith(table.name, value, 'm')}.${person}`);
    else if (field.target === entity) add(USER, `${value}.${person}`);
    else add(field.target?.name, value);
  }
  return edits;
}
