import { allNodes, type Expression } from '../expression/expression.ts';
import { fieldFor } from '../expression/types.ts';
import { isFile, isSetByEngine } from '../fields/field-types.ts';
import { numberResult, type ResultType } from '../fields/result-type.ts';
import type { Entity, Field, MeasuredBy } from './model.ts';

const KEEP_MEASURE = ['add', 'subtract', 'negate', 'abs', 'floor', 'ceil', 'round'];

const measureOf = ({ currency, unit, measuredBy }: Field): string | undefined =>
  currency ?? unit ?? measuredBy?.path.map(({ entity, name }) => `${entity.name}.${name}`).join();

const isMoney = ({ currency, measuredBy }: Field): boolean =>
  Boolean(currency) || measuredBy?.as === 'currency';

/** The field whose currency or unit all these share. Plain numbers go with any. */
function commonMeasure(fields: Field[]): Field | undefined {
  const [first, ...others] = fields.filter(measureOf);
  if (!first) return fields[0];
  return others.every((other) => measureOf(other) === measureOf(first)) ? first : undefined;
}

/** A price times a weight is money, and a weight times a count or a percentage is a weight. */
function measureOfProduct(factors: Expression[]): Field[] {
  const measured = factors.flatMap((factor) => commonMeasure(sourcesOf(factor)) ?? []);
  const money = measured.filter(isMoney);
  const leading =
    money.length > 0 ? money : measured.filter((field) => measureOf(field) && field.unit !== '%');
  return leading.length === 1 ? leading : [];
}

/** The fields whose values, or sums and multiples of them, the expression gives. */
function sourcesOf(node: Expression): Field[] {
  // eslint-disable-next-line @typescript-eslint/switch-exhaustiveness-check -- No other kind passes a field's value on.
  switch (node.kind) {
    case 'field':
      return [node.field];
    case 'coalesce':
    case 'list':
      return node.operands.flatMap(sourcesOf);
    case 'conditional':
      return node.operands.slice(1).flatMap(sourcesOf);
    case 'each':
      return sourcesOf(node.operands[node.operation === 'map' ? 1 : 0]);
    case 'take':
      return sourcesOf(node.operands[0]);
    case 'reduce':
      return node.operation === 'size' || node.operation === 'any' ? [] : sourcesOf(node.operands[0]);
    case 'call':
      if (node.name === 'multiply') return measureOfProduct(node.operands);
      if (node.name === 'divide')
        return sourcesOf(node.operands[1]!).some(measureOf) ? [] : sourcesOf(node.operands[0]!);
      return KEEP_MEASURE.includes(node.name) ? node.operands.flatMap(sourcesOf) : [];
    default:
      return [];
  }
}

/** The field that gives the formula's currency or unit, where it computes with its own record's or its lines' values. */
export function inheritedMeasure(entity: Entity, formula: Expression): MeasuredBy | undefined {
  const source = formula.type.kind === 'number' ? commonMeasure(sourcesOf(formula)) : undefined;
  if (!source?.measuredBy) return undefined;
  const { as, path } = source.measuredBy;
  const reachesOthers = allNodes(formula).some((node) =>
    node.kind === 'field'
      ? node.field === source && node.operands[0].kind !== 'variable'
      : node.kind === 'related'
        ? node.list.via !== path[0] || node.operands[0].kind !== 'variable'
        : node.kind === 'table' || node.kind === 'tree',
  );
  if (reachesOthers) return undefined;
  if (source.entity === entity) return source.measuredBy;
  return path[0]!.target === entity && path.length > 1 ? { as, path: path.slice(1) } : undefined;
}

/** The type of a formula that states none. Null where no field could hold its value. */
export function resultOf(formula: Expression): (ResultType & Pick<Field, 'shown_places'>) | null {
  const { type } = formula;
  const sources = sourcesOf(formula);
  if (type.kind === 'list' || type.kind === 'null' || sources.some((field) => isFile(field))) return null;
  if (type.kind === 'number') {
    const measure = commonMeasure(sources);
    const result: ResultType = measure?.measuredBy
      ? { type: 'decimal', scale: measure.scale }
      : numberResult(type.scale, measure);
    return measure?.shown_places === undefined ? result : { ...result, shown_places: measure.shown_places };
  }
  const { type: plain, to, values } = fieldFor(type);
  const [first] = sources;
  // Text stays an e-mail address, a link or a long text if all that it comes from is.
  const keepsType =
    type.kind === 'text' &&
    !values &&
    first &&
    sources.every((field) => field.type === first.type && !field.values && !isSetByEngine(field));
  return { type: keepsType ? first.type : plain, to, values };
}
