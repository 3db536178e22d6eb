import { declaredFields, type Entity, type Field } from '../definition/model.ts';
import { allNodes, type Expression } from '../expression/expression.ts';
import { isDecimal, isInteger } from '../fields/field-types.ts';
import { perObject } from '../per-object.ts';

/** The expression without its rounding, or a fixed value for when it is empty. */
function bare(node: Expression): Expression {
  const isWrapper =
    (node.kind === 'call' && ['to_decimal', 'to_integer', 'round'].includes(node.name)) ||
    (node.kind === 'coalesce' && node.operands.slice(1).every(({ kind }) => kind === 'literal'));
  return isWrapper ? bare(node.operands[0]!) : node;
}

const isLookUp = (node: Expression): boolean => node.kind === 'field' && node.operands[0].kind === 'field';

const reducesBy = (node: Expression | undefined, ...operations: string[]): boolean =>
  node?.kind === 'reduce' && operations.includes(node.operation);

const isExtremeOrAverage = (node: Expression): boolean =>
  reducesBy(node, 'min', 'max') ||
  (node.kind === 'call' && node.name === 'divide' && reducesBy(node.operands[1], 'size'));

const isQuantity = (field: Field): boolean =>
  isInteger(field) || field.measuredBy?.as === 'unit' || (field.unit !== undefined && field.unit !== '%');

function factorsOf(given: Expression): Field[] {
  const node = bare(given);
  if (node.kind === 'call' && node.name === 'multiply') return node.operands.flatMap(factorsOf);
  return node.kind === 'field' ? [node.field] : [];
}

/** The amounts of money that one of the entity's formulas multiplies by a quantity. */
const unitPricesOf = perObject((entity: Entity): Field[] =>
  declaredFields(entity)
    .flatMap(({ formula }) => (formula ? allNodes(formula).map(factorsOf) : []))
    .flatMap((factors) =>
      factors.some(isQuantity)
        ? factors.filter(({ currency, measuredBy }) => currency ?? measuredBy?.as === 'currency')
        : [],
    ),
);

/** Whether the sum of a decimal's column would be nonsense: that of unit prices, averages, or another record's values. */
export function hasNoSum(field: Field): boolean {
  const { entity, formula, initial, currency } = field;
  if (!isDecimal(field)) return false;
  if (formula && (isLookUp(bare(formula)) || isExtremeOrAverage(bare(formula)))) return true;
  const isCopiedPrice =
    initial && currency && isLookUp(bare(initial)) && declaredFields(entity).some(isQuantity);
  return Boolean(isCopiedPrice) || unitPricesOf(entity).includes(field);
}
