/** A view's filter as sentences, and as an expression. */
import { fitsField } from '../../../core/conditions/choices.ts';
import {
  allOf,
  isUnfinished,
  NO_VALUE,
  pathTerm,
  type Clause,
  type Group,
  type Term,
  type Test,
} from '../../../core/conditions/model.ts';
import { operandField, operatorsOf } from '../../../core/conditions/operators.ts';
import { printClause, printTerm } from '../../../core/conditions/print.ts';
import {
  fieldOfTerm,
  plainField,
  type Member,
  type Vocabulary,
} from '../../../core/conditions/vocabulary.ts';
import { USER } from '../../../core/definition/names.ts';
import { valueKindOf } from '../../../core/fields/field-types.ts';
import { instantAt } from '../../../core/format/dates.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import {
  allConditions,
  type Condition,
  type Filter,
  type TableView,
} from '../../../core/protocol/table-view.ts';
import { t } from '../../messages/catalogue.ts';
import { named } from '../../model/app.ts';
import { isBlank } from '../../model/values.ts';

type ViewFilter = Pick<TableView, 'conditions' | 'any'>;

/** What this person may filter by. */
export function filterVocabulary(app: AppView, entity: EntityView): Vocabulary {
  const membersOf = (name: string): Member[] =>
    (named(app.entities, name)?.fields ?? [])
      .filter(({ can }) => can.read)
      .map((field) => ({ name: field.name, label: field.label, field }));
  const me: Member = {
    name: 'me',
    label: t.condition.me,
    field: plainField('ref', { to: USER }),
    section: 'context',
  };
  const today: Member = {
    name: 'today',
    label: t.condition.today,
    field: plainField('date'),
    section: 'context',
  };
  return {
    roots: [...membersOf(entity.name), ...(app.me ? [me] : []), today],
    membersOf,
    labelOf: (name) => named(app.entities, name)?.label ?? name,
    isFilter: true,
  };
}

function operandOf({ value, other, shift }: Condition): Term {
  if (other === undefined) return { kind: 'value', value };
  return {
    ...pathTerm(other),
    ...(shift && { shift: { ...shift, amount: { kind: 'value', value: shift.amount } } }),
  };
}

const isWaiting = ({ operand }: Test): boolean => {
  const typed = operand?.kind === 'path' ? operand.shift?.amount : operand;
  return typed?.kind === 'value' && isBlank(typed.value);
};

/** Null for a condition on a field that is hidden or gone, or with an operator or a value that does not fit its field. */
function testOf(vocabulary: Vocabulary, condition: Condition): Test | null {
  const subject = pathTerm(condition.path);
  const operator = operatorsOf(vocabulary, subject).find((name) => name === condition.operator);
  if (!operator) return null;
  const expected = operandField(vocabulary, fieldOfTerm(vocabulary, subject)!, operator);
  if (!expected) return { kind: 'test', subject, operator };
  const operand = operandOf(condition);
  const test: Test = { kind: 'test', subject, operator, operand };
  const other = fieldOfTerm(vocabulary, operand);
  if (operand.kind === 'path' && !(other && fitsField(other, expected))) return null;
  return isWaiting(test) || !isUnfinished(printClause(vocabulary, test)) ? test : null;
}

/** A condition that cannot be applied is carried along as text, so that it stays until someone removes it. */
export function sentencesOf(vocabulary: Vocabulary, { conditions, any }: ViewFilter): Group {
  const clauseOf = (filter: Filter): Clause =>
    'conditions' in filter
      ? { ...allOf(...filter.conditions.map(clauseOf)), any: filter.any, denied: filter.denied }
      : (testOf(vocabulary, filter) ?? { kind: 'text', text: JSON.stringify(filter) });
  const clauses = conditions.map(clauseOf);
  const [only] = clauses;
  return clauses.length === 1 && only?.kind === 'group' && only.denied ? only : { ...allOf(...clauses), any };
}

function filterOfClause(clause: Clause): Filter {
  if (clause.kind === 'text') return JSON.parse(clause.text) as Condition;
  if (clause.kind === 'group')
    return { any: clause.any, denied: clause.denied, conditions: clause.clauses.map(filterOfClause) };
  const { subject, operator, operand = NO_VALUE } = clause;
  const condition = { path: subject!.path, operator, value: operand.kind === 'value' ? operand.value : null };
  if (operand.kind !== 'path') return condition;
  const { path: other, shift } = operand;
  const amount = shift?.amount.kind === 'value' ? String(shift.amount.value ?? '') : '';
  return { ...condition, other, ...(shift && { shift: { ...shift, amount } }) };
}

export function viewFilterOf(group: Group): ViewFilter {
  if (group.clauses.length === 0) return { conditions: [], any: false };
  return group.denied
    ? { conditions: [filterOfClause(group)], any: false }
    : { conditions: group.clauses.map(filterOfClause), any: group.any };
}

/** People filter datetimes by day, which starts and ends in the app's time zone. */
function byDay(app: AppView, vocabulary: Vocabulary, test: Test, day: Term): Clause {
  const edge = (operator: 'from' | 'before', later: number): Clause => {
    const text =
      day.kind === 'value'
        ? `datetime('${instantAt(app, String(day.value), undefined, later)}')`
        : printTerm(vocabulary, day, plainField('date')) + (later ? ` + days(${later})` : '');
    return { ...test, operator, operand: { kind: 'formula', text } };
  };
  const { operator } = test;
  if (operator === 'is' || operator === 'not')
    return { ...allOf(edge('from', 0), edge('before', 1)), denied: operator === 'not' };
  const isLater = operator === 'after' || operator === 'from';
  return edge(isLater ? 'from' : 'before', Number(operator === 'after' || operator === 'until'));
}

/** What a filter's sentence means in the terms of an expression. One that has no value yet means nothing. */
function exactly(app: AppView, vocabulary: Vocabulary, clause: Clause): Clause {
  if (clause.kind === 'group')
    return { ...clause, clauses: clause.clauses.map((inner) => exactly(app, vocabulary, inner)) };
  if (clause.kind === 'text' || !clause.operand) return clause;
  if (isWaiting(clause)) return allOf();
  const { subject, operator, operand } = clause;
  const [field, other] = [fieldOfTerm(vocabulary, subject!)!, fieldOfTerm(vocabulary, operand)];
  if (valueKindOf(field) === 'datetime' && other?.type !== field.type)
    return byDay(app, vocabulary, clause, operand);
  // Text is matched as a search matches it, whatever its case and accents.
  const isLoose = valueKindOf(field) === 'text' && (operator === 'is' || operator === 'not');
  return isLoose ? { ...clause, operator: operator === 'is' ? 'like' : 'unlike' } : clause;
}

interface AppliedConditions {
  /** How many have all that they need. */
  complete: number;
  unusable: Condition[];
}

/** What a view's conditions come to for this person. */
export function applyConditions(app: AppView, entity: EntityView, filters: Filter[]): AppliedConditions {
  const vocabulary = filterVocabulary(app, entity);
  const tests = allConditions(filters).map((condition) => ({
    condition,
    test: testOf(vocabulary, condition),
  }));
  return {
    complete: tests.filter(({ test }) => !test || !isWaiting(test)).length,
    unusable: tests.filter(({ test }) => !test).map(({ condition }) => condition),
  };
}

/**
 * The view's filter as an expression, for the API or for a screen's `where`. Where a condition cannot be applied, no
 * record is known to belong to the view, and so none passes.
 */
export function filterOf(app: AppView, entity: EntityView, view: ViewFilter): string {
  if (applyConditions(app, entity, view.conditions).unusable.length > 0) return 'false';
  const vocabulary = filterVocabulary(app, entity);
  return printClause(vocabulary, exactly(app, vocabulary, sentencesOf(vocabulary, view)));
}
