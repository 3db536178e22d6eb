/** What is offered where a term is picked. */
import type { FieldSpec } from '../fields/field-spec.ts';
import { hasChoices, isDated, isFile, isNumeric, valueKindOf } from '../fields/field-types.ts';
import { pathTerm, type ListTerm, type PathTerm } from './model.ts';
import {
  isRecordList,
  joinMembers,
  labelledRoot,
  memberAt,
  membersAfter,
  plainField,
  rootNamed,
  withItem,
  type ConstantSpec,
  type Member,
  type Vocabulary,
} from './vocabulary.ts';

export interface TermChoice extends Member {
  term: PathTerm | ListTerm;
}

/** Words a count or a total, as in "Total of Amount in Lines". */
export type TotalLabel = (values: { operation: string; list: string; field: string }) => string;

const asChoice = (member: Member): TermChoice => ({ ...member, term: pathTerm(member.name) });

export function labelOfTerm(
  vocabulary: Vocabulary,
  term: PathTerm | ListTerm,
  totalLabel: TotalLabel,
): string {
  const list = memberAt(vocabulary, term.path)?.label ?? term.path;
  if (term.kind === 'path' || term.operation === 'filter') return list;
  const field = memberAt(withItem(vocabulary, term.path, '_'), `_.${term.of}`)?.label ?? '';
  return totalLabel({ operation: term.operation, list, field });
}

/** What is offered before any link is followed. */
export function firstChoices(vocabulary: Vocabulary): TermChoice[] {
  const focus = rootNamed(vocabulary, vocabulary.focus);
  const roots = vocabulary.roots.filter((root) => rootNamed(vocabulary, root.name) === root);
  return [
    ...(focus ? membersAfter(vocabulary, focus).map((member) => joinMembers(vocabulary, focus, member)) : []),
    ...roots.map((root) => labelledRoot(vocabulary, root)),
  ].map(asChoice);
}

/** The fields of a linked record, or the count and totals of a list. */
export function choicesWithin(
  vocabulary: Vocabulary,
  owner: TermChoice,
  totalLabel: TotalLabel,
): TermChoice[] {
  const isOfferedFirst = owner.name === 'self' || owner.name === vocabulary.focus;
  if (owner.term.kind === 'list' || isOfferedFirst) return [];
  if (!isRecordList(owner.field))
    return membersAfter(vocabulary, owner).map((member) => asChoice(joinMembers(vocabulary, owner, member)));
  if (vocabulary.isFilter) return [];
  const total = (operation: ListTerm['operation'], of?: Member): TermChoice => ({
    name: `${owner.name}.${operation}(${of?.name ?? ''})`,
    label: totalLabel({ operation, list: owner.label, field: of?.label ?? '' }),
    field: of?.field ?? plainField('integer'),
    term: { kind: 'list', operation, path: owner.name, ...(of && { of: of.name }) },
  });
  const members = vocabulary.membersOf(owner.field.to!).filter(({ field }) => !field.multiple);
  return [
    total('size'),
    ...members.filter(({ field }) => isNumeric(field)).map((member) => total('sum', member)),
    ...members
      .filter(({ field }) => isNumeric(field) || isDated(field))
      .flatMap((member) => [total('min', member), total('max', member)]),
  ];
}

/** Whether what `given` holds can be compared with, or written to, `expected`. One value does for a list of them. */
export function fitsField(given: FieldSpec, expected: ConstantSpec): boolean {
  if ((given.multiple && !expected.multiple) || isFile(given) !== isFile(expected)) return false;
  if (isDated(given) && isDated(expected)) return true;
  if (valueKindOf(given) !== valueKindOf(expected)) return false;
  const isForeign = (text: string): boolean => given.values?.every(({ value }) => value !== text) ?? false;
  if (expected.texts?.some(isForeign)) return false;
  if (!hasChoices(expected)) return !expected.to || given.to === expected.to;
  const isKnown = ({ value }: { value: string }): boolean =>
    expected.values!.some((one) => one.value === value);
  return given.values?.some(isKnown) ?? false;
}
