import type { FieldSpec, FieldTypeName } from '../fields/field-spec.ts';
import { isLinkList } from '../fields/field-types.ts';
import type { Term } from './model.ts';

/** What a constant holds. */
export interface ConstantSpec extends FieldSpec {
  /** Its texts. They can be compared with a choice only if they are all among its values. */
  texts?: string[];
}

/** Something that a condition can name. A list of records is described as a ref that is `multiple`. */
export interface Member {
  name: string;
  label: string;
  field: FieldSpec;
  /** The heading under which it is offered. Left out for a field of the record. */
  section?: 'context' | 'inputs' | 'constants' | 'tables';
}

/** What can be named in one place. It is plain enough to be made from a caller's view of the app, or from a definition. */
export interface Vocabulary {
  /** The names that a path starts with. Of two with one name, the first counts. */
  roots: Member[];
  membersOf: (entity: string) => Member[];
  /** What one record of an entity is called. */
  labelOf: (entity: string) => string;
  /** The root that is spoken of, such as a list's item. Its fields are offered first, under their own labels. */
  focus?: string;
  /** The roles that "me" can be asked about. */
  roles?: FieldSpec['values'];
  /** A table's filter matches text loosely and moments by their day, and has no lists, formulas or text clauses. */
  isFilter?: boolean;
}

export const plainField = (type: FieldTypeName, more?: Partial<FieldSpec>): FieldSpec => ({
  name: 'value',
  label: '',
  required: false,
  type,
  ...more,
});

/** Expects records of an entity, or of any. */
export const recordsOf = (entity?: string): FieldSpec => plainField('ref', { to: entity, multiple: true });

export const isRecordList = (field: FieldSpec): boolean => isLinkList(field);

/** Whether it is a list of records that people fill. An inverse list or a table is described without a label. */
export const isListField = (field: FieldSpec): boolean => isRecordList(field) && field.label !== '';

export const rootNamed = ({ roots }: Vocabulary, name?: string): Member | undefined =>
  roots.find((root) => root.name === name);

/** The members that can follow a dot. The record before an edit keeps its fields, but not its lists. */
export function membersAfter(vocabulary: Vocabulary, { name, field }: Member): Member[] {
  const members = field.to && !field.multiple ? vocabulary.membersOf(field.to) : [];
  return name === 'old'
    ? members.filter((member) => !isRecordList(member.field) || isListField(member.field))
    : members;
}

/** A member of `owner`, under its whole path and label. */
export const joinMembers = (vocabulary: Vocabulary, owner: Member, member: Member): Member => ({
  name: `${owner.name}.${member.name}`,
  label: owner.name === vocabulary.focus ? member.label : `${owner.label} › ${member.label}`,
  field: member.field,
});

/** Beside the fields of an item, those of the record itself say whose they are. */
export function labelledRoot(vocabulary: Vocabulary, root: Member): Member {
  const self = vocabulary.focus && !root.section && rootNamed(vocabulary, 'self');
  return self ? { ...root, label: `${self.label} › ${root.label}` } : root;
}

export function memberAt(vocabulary: Vocabulary, path: string): Member | undefined {
  const root = vocabulary.roots.find(({ name }) => `${path}.`.startsWith(`${name}.`));
  let found = root && labelledRoot(vocabulary, root);
  for (const name of root ? path.slice(root.name.length).split('.').slice(1) : []) {
    const next = found && membersAfter(vocabulary, found).find((member) => member.name === name);
    found = next && joinMembers(vocabulary, found!, next);
  }
  return found;
}

/** The vocabulary for a condition on each record of the list at this path. */
export function withItem(vocabulary: Vocabulary, list: string, item: string): Vocabulary {
  const to = memberAt(vocabulary, list)!.field.to!;
  const root: Member = {
    name: item,
    label: vocabulary.labelOf(to),
    field: plainField('ref', { to, required: true }),
    section: 'context',
  };
  return { ...vocabulary, roots: [root, ...vocabulary.roots], focus: item };
}

/** A short name for a list's item that hides no other name: `l` for `lines`. */
export function newItemName(vocabulary: Vocabulary, list: string): string {
  const letter = list.split('.').at(-1)!.charAt(0).toLowerCase();
  let name = letter;
  for (let count = 2; rootNamed(vocabulary, name); count++) name = `${letter}${count}`;
  return name;
}

/** What a term holds, where that can be told without checking an expression. */
export function fieldOfTerm(vocabulary: Vocabulary, term: Term): FieldSpec | undefined {
  if (term.kind === 'value' || term.kind === 'formula') return undefined;
  const field = memberAt(vocabulary, term.path)?.field;
  if (term.kind === 'path' || !field) return field;
  if (!isRecordList(field)) return undefined;
  if (term.operation === 'filter') return field;
  if (term.operation === 'size') return plainField('integer', { required: true });
  return memberAt(withItem(vocabulary, term.path, '_'), `_.${term.of}`)?.field;
}
