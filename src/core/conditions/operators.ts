import type { FieldSpec } from '../fields/field-spec.ts';
import { hasChoices, isDated, isFile, isLink, isState, valueKindOf } from '../fields/field-types.ts';
import type { ListTerm, PathTerm } from './model.ts';
import {
  fieldOfTerm,
  isListField,
  isRecordList,
  memberAt,
  plainField,
  rootNamed,
  type Vocabulary,
} from './vocabulary.ts';

export const SIGNS = {
  is: '==',
  not: '!=',
  over: '>',
  least: '>=',
  under: '<',
  most: '<=',
  after: '>',
  from: '>=',
  before: '<',
  until: '<=',
} as const;

export const TEXT_METHODS = {
  contains: 'mentions',
  starts: 'startsLike',
  like: 'isLike',
  contains_exactly: 'contains',
  starts_exactly: 'startsWith',
  ends: 'endsWith',
} as const;

/** They compare the number of a text's characters. */
export const LENGTH_SIGNS = { longest: '<=', shortest: '>=', length: '==', other_length: '!=' } as const;

/** Operators that say the opposite of another. */
export const OPPOSITES = {
  lacks: 'contains',
  unlike: 'like',
  none: 'any',
  has_none: 'has_any',
  no: 'yes',
  no_item: 'some_item',
  lacks_role: 'has_role',
} as const;

const WITHOUT_OPERAND = ['yes', 'no', 'empty', 'filled', 'changed', 'unchanged', 'new', 'existing'] as const;
const ON_ITEMS = ['some_item', 'every_item', 'no_item'] as const;

/** These names stand in the addresses of tables and in saved views, so they do not change. */
export type OperatorName =
  | keyof typeof SIGNS
  | keyof typeof TEXT_METHODS
  | keyof typeof LENGTH_SIGNS
  | keyof typeof OPPOSITES
  | (typeof WITHOUT_OPERAND | typeof ON_ITEMS)[number]
  | 'any'
  | 'has_any'
  | 'has_all'
  | 'has_role';

export const testsItems = (operator: OperatorName): boolean => ON_ITEMS.some((one) => one === operator);

const EMPTINESS = ['empty', 'filled'] as const;

function operatorsOfField(field: FieldSpec, isFilter = false): OperatorName[] {
  const among = isFilter ? [] : (['any', 'none'] as const);
  if (isFile(field)) return [...EMPTINESS];
  if (isListField(field)) return ['has_any', 'has_none', ...EMPTINESS, ...(isFilter ? [] : ON_ITEMS)];
  if (isRecordList(field)) return ['filled', 'empty', ...ON_ITEMS, 'has_any', 'has_none'];
  if (field.multiple) return ['has_any', 'has_all', 'has_none', ...EMPTINESS];
  if (hasChoices(field)) return ['any', 'none', ...(isState(field) ? [] : EMPTINESS)];
  switch (valueKindOf(field)) {
    case 'boolean':
      return ['yes', 'no'];
    case 'record':
      return ['is', 'not', ...among, ...EMPTINESS];
    case 'number':
      return ['is', 'not', 'over', 'least', 'under', 'most', ...among, ...EMPTINESS];
    case 'text':
      return isFilter
        ? ['contains', 'lacks', 'starts', 'is', 'not', ...EMPTINESS]
        : [
            'is',
            'not',
            'contains',
            'lacks',
            'starts',
            'ends',
            ...among,
            ...EMPTINESS,
            'longest',
            'shortest',
            'length',
          ];
    case 'date':
    case 'time':
    case 'datetime':
      return ['is', 'not', 'before', 'after', 'from', 'until', ...EMPTINESS];
  }
}

/** The operators that are offered for a subject, the usual one first. */
export function operatorsOf(vocabulary: Vocabulary, subject: PathTerm | ListTerm): OperatorName[] {
  const field = fieldOfTerm(vocabulary, subject);
  if (!field) return [];
  const own = operatorsOfField(field, vocabulary.isFilter);
  if (subject.kind === 'list' || subject.shift) return own;
  if (subject.path === 'me' && vocabulary.roles) return ['has_role', 'lacks_role', ...own];
  if (subject.path === 'self' && rootNamed(vocabulary, 'old')) return ['new', 'existing', ...own];
  const isComparable = !field.multiple || hasChoices(field) || isListField(field);
  const hasPast = isComparable && !subject.path.includes('.') && memberAt(vocabulary, `old.${subject.path}`);
  return hasPast ? [...own, 'changed', 'unchanged'] : own;
}

/** The field in whose control the right side is given. Null where the operator has no right side. */
export function operandField(
  vocabulary: Vocabulary,
  field: FieldSpec,
  operator: OperatorName,
): FieldSpec | null {
  if (testsItems(operator) || WITHOUT_OPERAND.some((one) => one === operator)) return null;
  if (operator === 'has_role' || operator === 'lacks_role')
    return plainField('choice', { values: vocabulary.roles, multiple: true, required: true });
  if (operator in LENGTH_SIGNS) return plainField('integer', { required: true });
  // The limits on stored values do not apply to the value that a field is compared with.
  const free = { ...field, required: true, min: undefined, max: undefined, pattern: undefined };
  const multiple = operator.startsWith('has_') ? !isLink(field) : operator === 'any' || operator === 'none';
  if (vocabulary.isFilter && isDated(field)) return { ...free, type: 'date' };
  return { ...free, multiple, ...(valueKindOf(field) === 'text' && !hasChoices(field) && { type: 'text' }) };
}
