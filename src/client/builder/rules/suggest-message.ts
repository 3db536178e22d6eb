import { labelOfTerm } from '../../../core/conditions/choices.ts';
import { isUnfinished, type Clause, type Term } from '../../../core/conditions/model.ts';
import { operandField } from '../../../core/conditions/operators.ts';
import { printTerm } from '../../../core/conditions/print.ts';
import { readCondition } from '../../../core/conditions/read.ts';
import { checkerScope, tryExpression, type ExpressionScope } from '../../../core/conditions/scope.ts';
import { fieldOfTerm, memberAt, rootNamed, type Vocabulary } from '../../../core/conditions/vocabulary.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isLink, isOnAScale } from '../../../core/fields/field-types.ts';
import { formatFieldValue } from '../../../core/format/field-value.ts';
import { pickedRecords } from '../../../core/handbook/picked-records.ts';
import { Wording } from '../../../core/handbook/wording.ts';
import { t } from '../../messages/catalogue.ts';
import { b } from '../messages.ts';

const escaped = (text: string): string => text.replace(/[{}]/g, '$&$&');

/** A message for a check, made from its sentence. Empty while that is unfinished. */
export function suggestMessage(
  draft: Draft,
  scope: ExpressionScope,
  vocabulary: Vocabulary,
  keys: YamlMap,
): string {
  const { app, limits } = draft;
  const words = b.rules.suggested;
  const text = textIn(keys.check ?? keys.always);
  if (text === '' || isUnfinished(text)) return '';

  function inWords(expression: string, as: 'value' | 'condition' = 'condition'): string | null {
    const checked = tryExpression(expression, checkerScope(draft, scope));
    if (checked instanceof ExpressionError || pickedRecords(checked).size > 0) return null;
    const said = new Wording({ app, entity: scope.entity, input: scope.input }).words(checked, as);
    return said && escaped(said);
  }

  function termInWords(term: Term, field: FieldSpec): string | null {
    if (term.kind === 'formula' || (term.kind === 'list' && term.only)) return null;
    if (term.kind === 'value') {
      const shown = [term.value]
        .flat()
        .map((value) => escaped(formatFieldValue(value, { ...field, multiple: false }, app)));
      return isLink(field) ? null : isOnAScale(field) ? shown.join(', ') : words.values({ values: shown });
    }
    // The message then follows a constant when that is changed.
    if (rootNamed(vocabulary, term.path)?.section === 'constants') return `{${term.path}}`;
    // The picker's way of writing a path through links is no sentence.
    if (memberAt(vocabulary, term.path)?.label.includes('›'))
      return inWords(printTerm(vocabulary, term, field), 'value');
    const names: Record<string, string> = words.names;
    const label = Object.hasOwn(names, term.path)
      ? names[term.path]!
      : escaped(labelOfTerm(vocabulary, term, t.condition.total));
    if (term.kind === 'list' || !term.shift) return label;
    const { sign, amount, unit } = term.shift;
    const { shift } = t.condition;
    const count = amount.kind === 'value' ? String(amount.value) : termInWords(amount, field);
    return count && [label, sign === '+' ? shift.plus : shift.minus, count, shift.units[unit]].join(' ');
  }

  function demand(clause: Clause): string | null {
    if (clause.kind !== 'test' || !clause.subject) return null;
    const { subject, operator, operand } = clause;
    const field = fieldOfTerm(vocabulary, subject)!;
    const left = termInWords(subject, field);
    const right = operand && termInWords(operand, operandField(vocabulary, field, operator)!);
    const action = scope.entity?.actions.get(namesIn(keys.on)[0] ?? '');
    if (left && action && operator === 'not' && operand?.kind === 'path' && operand.path === 'me')
      return words.notYourself({ action: escaped(action.label), person: left });
    if (!left || right === null || subject.path === 'me' || subject.path === 'self') return null;
    return words.must({ operator, left, right: right ?? '' }) || null;
  }

  const { clauses, any, denied } = readCondition(vocabulary, text, limits);
  const demands = clauses.map(demand);
  if (denied || (any && clauses.length > 1) || demands.includes(null)) {
    const rule = inWords(text);
    return rule ? words.general({ rule }) : words.plain;
  }
  // That a compared field is filled goes without saying.
  const when = textIn(keys.when);
  const isObvious = when.split(' && ').every((part) => text.includes(part.replace(/ != null$/, '')));
  const condition = isObvious || isUnfinished(when) ? null : inWords(when);
  return demands.map((one) => words.sentence({ demand: one!, condition })).join(' ');
}
