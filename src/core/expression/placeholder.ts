import Big from 'big.js';
import type { Input } from '../definition/model.ts';
import type { FormattedField } from '../fields/field-type.ts';
import { isBoolean, isDecimal } from '../fields/field-types.ts';
import { fixed } from '../fields/numbers.ts';
import { formatFieldValue } from '../format/field-value.ts';
import { currencySign } from '../format/numbers.ts';
import type { Region } from '../format/region.ts';
import { expressionMessages } from '../messages/topics.ts';
import { asText } from './build.ts';
import type { Expression, Placeholder } from './expression.ts';
import type { Scope } from './scope.ts';
import { fieldFor, TEXT } from './types.ts';
import type { Value } from './values.ts';

/** Intl takes no more on Node 20. */
const MOST_PLACES = 20;

/** A product or a quotient may be in any unit, such as a total times a rate of exchange. */
const KEEP_UNITS = ['add', 'subtract', 'negate', 'abs', 'floor', 'ceil', 'round', 'round_up', 'round_down'];

/** The fields whose values, or sums of them, the expression gives. Null stands for a value of unknown origin. */
function originsOf(node: Expression, scope: Scope): ((Input & FormattedField) | null)[] {
  const among = (parts: Expression[]): ReturnType<typeof originsOf> =>
    parts.flatMap((part) => originsOf(part, scope));
  switch (node.kind) {
    case 'literal':
      return [];
    case 'field': {
      const { field } = node;
      return [{ ...field, identifies: field === field.entity.key || field === field.entity.title }];
    }
    case 'variable':
      return [(node.name.startsWith('input.') && scope.input?.get(node.name.slice('input.'.length))) || null];
    case 'cell':
      return [node.column];
    case 'call':
      return KEEP_UNITS.includes(node.name) ? among(node.operands) : [null];
    case 'coalesce':
    case 'list':
      return among(node.operands);
    case 'conditional':
      return among(node.operands.slice(1));
    case 'each':
      return among([node.operands[node.operation === 'map' ? 1 : 0]]);
    case 'reduce':
      return node.operation === 'size' || node.operation === 'any' ? [null] : among(node.operands);
    default:
      return [null];
  }
}

export function placeholderFor(expression: Expression, scope: Scope): Placeholder {
  const type = expression.type.kind === 'list' ? expression.type.of : expression.type;
  // A record prints as its title, and the database can join a list of texts without handing over each.
  const isTextList = expression.type.kind === 'list' && type.kind === 'text' && !type.choices;
  if (type.kind === 'record' || isTextList) return { expression: asText(expression), field: fieldFor(TEXT) };

  const plain = fieldFor(type);
  const [origin, ...others] = originsOf(expression, scope);
  const isAlike = (other: Input | null): boolean =>
    other?.currency === origin?.currency && other?.unit === origin?.unit;
  // `string(status)` reads the field too, but has lost its choices. `count + 0.5` is no longer whole.
  const fits = origin && origin.values === plain.values && (isDecimal(origin) || !isDecimal(plain));
  const field =
    fits && others.every(isAlike)
      ? { ...origin, scale: type.kind === 'number' ? type.scale : undefined }
      : plain;
  return { expression, field };
}

/** The author of `£{total}` or `{weight} kg` has written the sign already, so it is not printed twice. */
export function withoutWrittenSign(
  placeholder: Placeholder,
  before: string,
  after: string,
  locale: string,
): Placeholder {
  const { currency, unit } = placeholder.field;
  const signs = currency ? [currency, currencySign({ locale }, currency)] : unit ? [unit] : [];
  const [left, right] = [before.trimEnd(), after.trimStart()];
  const isWritten = (sign: string): boolean =>
    (left.endsWith(sign) && !/\p{L}$/u.test(left.slice(0, -sign.length))) ||
    (right.startsWith(sign) && !/^\p{L}/u.test(right.slice(sign.length)));
  if (!signs.some(isWritten)) return placeholder;
  return { ...placeholder, field: { ...placeholder.field, currency: undefined, unit: undefined } };
}

/** Prints a value as the app's pages do. */
export function formatPlaceholder(placeholder: Placeholder, value: Value, region: Region): string {
  const { field } = placeholder;
  if (value === null) return '';
  if (Array.isArray(value))
    return value
      .flatMap((item) => (item === null ? [] : formatPlaceholder(placeholder, item, region)))
      .join(', ');
  if (isBoolean(field))
    return value ? expressionMessages(region.locale).yes : expressionMessages(region.locale).no;
  if (!(value instanceof Big)) return formatFieldValue(value as string, field, region);
  // A quotient has no scale, and prints with the places that it needs.
  const digits = fixed(value, field.scale);
  const scale = Math.min(MOST_PLACES, digits.split('.')[1]?.length ?? 0);
  return formatFieldValue(digits, { ...field, scale }, region);
}
