import { looksLikeId } from '../fields/ref.ts';
import { canonicalDate, canonicalDatetime, canonicalTime } from '../fields/times.ts';
import { suggest } from '../suggest.ts';
import { call, literal } from './build.ts';
import { withOperands, type Expression } from './expression.ts';
import { collect, fail, type Located } from './faults.ts';
import type { Operand } from './scope.ts';
import { commonType, describeType, NULL, TIME, type Type } from './types.ts';

const SPELLINGS = {
  date: { canonical: canonicalDate, example: "'2026-03-01'" },
  time: { canonical: canonicalTime, example: "'09:30'" },
  datetime: {
    canonical: canonicalDatetime,
    example: "'2026-03-01T08:30:00Z'",
  },
};

export function textOfLiteral(expression: Expression): string | null {
  return expression.kind === 'literal' && expression.type.kind === 'text'
    ? (expression.value as string | null)
    : null;
}

/** A text that spells a date or a time of day, as a constant does, where nothing beside it says which it is. */
export function asSpelled(operand: Operand): Operand {
  const text = textOfLiteral(operand) ?? '';
  const kind = (['date', 'time'] as const).find((one) => SPELLINGS[one].canonical(text));
  return kind ? { ...operand, ...coerce(operand, { kind }, operand) } : operand;
}

function fromTextLiteral(text: string, type: Type, at: Located): Expression | null {
  if (type.kind === 'text') {
    const values = type.choices?.map((choice) => choice.value);
    if (values && !values.includes(text)) {
      fail('TYPE_MISMATCH', at, `"${text}" is not one of the values.`, suggest(text, values));
    }
    return literal(text, type);
  }
  if (type.kind !== 'date' && type.kind !== 'time' && type.kind !== 'datetime') return null;
  const { canonical, example } = SPELLINGS[type.kind];
  if (type.kind === 'datetime' && canonicalDate(text))
    return convert(literal(text, { kind: 'date' }), type, at);
  const value =
    canonical(text) ??
    fail('TYPE_MISMATCH', at, `"${text}" is not a ${type.kind}.`, `Write it as ${example}.`);
  return literal(value, type);
}

function convert(expression: Expression, type: Type, at: Located): Expression | null {
  const from = expression.type;
  if (from.kind === 'null' || (expression.kind === 'literal' && expression.value === null)) {
    return type.kind === 'list' ? { kind: 'list', operands: [], type } : literal(null, type);
  }
  const text = textOfLiteral(expression);
  if (text !== null) return fromTextLiteral(text, type, at);
  if (from.kind === 'record' && type.kind === 'list' && commonType(from, type.of)?.kind === 'record')
    return { kind: 'list', operands: [expression], type };
  if (from.kind === 'list' && type.kind === 'list') {
    if (expression.kind !== 'list')
      return commonType(from.of, type.of)?.kind === from.of.kind ? expression : null;
    return {
      ...withOperands(
        expression,
        collect(expression.operands, (item) => coerce(item, type.of, at)),
      ),
      type,
    };
  }
  if (from.kind === 'text' && type.kind === 'text' && type.choices && expression.kind === 'conditional') {
    const [condition, ...branches] = expression.operands;
    return withOperands(expression, [condition, ...collect(branches, (branch) => coerce(branch, type, at))]);
  }
  if (from.kind === 'date' && type.kind === 'datetime') {
    return call('datetime_of', [expression, literal('00:00:00', TIME)]);
  }
  return from.kind === type.kind && commonType(from, type) ? expression : null;
}

function mismatchHint(from: Type, to: Type): string | undefined {
  if (to.kind === 'text' && from.kind !== 'list') return 'string(…) turns a value into text.';
  if (to.kind === 'date' && from.kind === 'datetime') return 'date(…) gives the day of a datetime.';
  if (to.kind === 'boolean')
    return from.kind === 'list' ? 'Try ….size() > 0.' : 'Compare it with something, as in … != null.';
  return from.kind === 'list' ? 'Reduce the list with size(), sum(…), exists(…) or first().' : undefined;
}

/** The expression as a value of the type. Text literals become choices, dates and times; a date its midnight. */
export function coerce(expression: Expression, type: Type, at: Located): Expression {
  const place = 'start' in expression ? (expression as Operand) : at;
  const message = `Expected ${describeType(type)}, but this is ${describeType(expression.type)}.`;
  return (
    convert(expression, type, place) ??
    fail('TYPE_MISMATCH', place, message, mismatchHint(expression.type, type))
  );
}

/** Brings operands to one type. Text literals follow the others, since they may spell a choice or a date. */
export function unify(operands: Expression[], at: Located): { type: Type; operands: Expression[] } {
  const leaders = operands.filter((operand) => operand.kind !== 'literal' || operand.type.kind !== 'text');
  const deciding = leaders.some((operand) => operand.type.kind !== 'null') ? leaders : operands;
  const type = deciding.reduce<Type>((common, { type: next }) => {
    if (next.kind === 'list')
      fail('TYPE_MISMATCH', at, 'A list cannot stand here.', mismatchHint(next, NULL));
    const message = `These do not go together: ${describeType(common)} and ${describeType(next)}.`;
    return commonType(common, next) ?? fail('TYPE_MISMATCH', at, message);
  }, NULL);
  return { type, operands: collect(operands, (operand) => coerce(operand, type, at)) };
}

/** As `unify`, where values are mixed rather than compared: a choice may then stand beside any other text. */
export function mix(operands: Expression[], at: Located): { type: Type; operands: Expression[] } {
  const isForeign = (text: string | null, type: Type): boolean =>
    text !== null && type.kind === 'text' && type.choices?.every((choice) => choice.value !== text) === true;
  const plain = operands.map((operand): Expression => {
    const foreign = operands.some((other) => isForeign(textOfLiteral(other), operand.type));
    return foreign ? { ...operand, type: { kind: 'text' } } : operand;
  });
  return unify(plain, at);
}

/** As `unify`, but a record may also be compared with an id, which is how a filter names one. */
export function unifyForEquality(operands: Expression[], at: Located): Expression[] {
  if (!operands.some((operand) => operand.type.kind === 'record')) return unify(operands, at).operands;
  const isId = (operand: Expression): boolean =>
    operand.kind === 'field' ? operand.field.name === 'id' : looksLikeId(textOfLiteral(operand));
  const { type } = unify(
    operands.filter((operand) => !isId(operand)),
    at,
  );
  return collect(operands, (operand) => (isId(operand) ? operand : coerce(operand, type, at)));
}
