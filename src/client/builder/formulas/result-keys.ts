/** The type, currency, unit, places and values that a computed field needs for its result. */
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isDecimal, isFile, isSetByEngine, valueKindOf } from '../../../core/fields/field-types.ts';
import { DEFAULT_SCALE } from '../../../core/fields/numbers.ts';
import { numberResult, type ResultType } from '../../../core/fields/result-type.ts';
import type { Value } from '../../../core/formulas/values.ts';
import { rowsIn, valuesToWrite } from '../fields/value-rows.ts';

export type Result = Pick<Value, 'kind' | 'scale' | 'like'>;

export const resultOfField = (field: FieldSpec): Result => ({
  kind: valueKindOf(field),
  scale: isDecimal(field) ? field.scale : 0,
  like: field,
});

/** Those keys of a field that say what its values are. The ones that it lacks are undefined, so that they go. */
export const resultKeysIn = ({ type, to, values, currency, unit, scale }: YamlMap): YamlMap => ({
  type,
  to,
  values,
  currency,
  unit,
  scale,
});

export const hasResultKeys = (keys: YamlMap, wanted: YamlMap): boolean =>
  isSameValue(resultKeysIn(keys), resultKeysIn(wanted));

const numberKeys = ({ type, currency, unit, scale = DEFAULT_SCALE }: ResultType): YamlMap => ({
  type,
  currency,
  unit,
  scale: scale === DEFAULT_SCALE ? undefined : String(scale),
});

function keysFor(result: Result): YamlMap {
  const { kind, like } = result;
  if (kind === 'number') return numberKeys(numberResult(result.scale, like));
  if (kind === 'record') return { type: 'ref', to: like?.to };
  if (like?.values) {
    const rows = rowsIn(like.values.map(({ value }) => value)).map((row, index) => ({
      ...row,
      ...like.values![index],
    }));
    return { type: 'choice', values: valuesToWrite(rows, undefined) };
  }
  return { type: like && !isSetByEngine(like) && !isFile(like) ? like.type : (kind ?? 'text') };
}

export const resultKeys = (result: Result): YamlMap => resultKeysIn(keysFor(result));

/** The keys that would state this field's type. */
export const typeKeysOf = (field: FieldSpec): YamlMap =>
  isDecimal(field) ? resultKeysIn(numberKeys(field)) : resultKeys(resultOfField(field));
