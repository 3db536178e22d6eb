/** The functions that care where their arguments are, and not only what they hold. */
import { formulaOf, type Formula } from '../../core/formulas/formula.ts';
import { readBoolean } from '../../core/values/boolean-text.ts';
import { pathOf } from './constants.ts';
import { numberOf } from './fixed-cells.ts';
import { isExactMatch, isMatch, lookUpOf, placeNumber } from './look-up-forms.ts';
import { resolveLookUp } from './look-ups.ts';
import { isByPlace } from './model.ts';
import { refuse } from './obstacles.ts';
import { columnsIn, spanOf } from './places.ts';
import { callOf, flagOf, originOf, recordOf, type Reading, type Resolver } from './resolver.ts';
import { areaOf, callNode, isCall, isMovingRow, type Node } from './nodes.ts';

/** These take any number of cells, and the others from the argument of that index on. */
const OVER_NUMBERS = /^(SUM|AVERAGE|MIN|MAX|COUNT|PRODUCT|MEDIAN|(STDEV|VAR)(P|\.[SP])?)$/;
const OVER_CELLS: Record<string, number> = { COUNTA: 0, AND: 0, OR: 0, CONCAT: 0, SUBTOTAL: 1, TEXTJOIN: 2 };

/** The argument that is a range. */
const RANGES: Record<string, number> = {
  COUNTBLANK: 0,
  LARGE: 0,
  SMALL: 0,
  PERCENTILE: 0,
  'PERCENTILE.INC': 0,
  QUARTILE: 0,
  'QUARTILE.INC': 0,
  RANK: 1,
  'RANK.EQ': 1,
  'RANK.AVG': 1,
  NETWORKDAYS: 2,
  WORKDAY: 2,
  'NETWORKDAYS.INTL': 3,
  'WORKDAY.INTL': 3,
};

const WITH_CRITERIA = /^(SUM|COUNT|AVERAGE|MIN|MAX)IFS?$/;

/** `ROW()-1` and `ROWS(A$2:A2)` count the records so far. Null for anything else. */
function rowNumber(resolver: Resolver, node: Node): Formula | null {
  const { table, row } = resolver.place;
  const isShifted = node.kind === 'operator' && node.args.length === 2 && '+-'.includes(node.value);
  const [call, shift] = isShifted ? [node.args[0]!, placeNumber(node.args[1]!)] : [node, 0];
  const area = areaOf(call.args[0]);
  const isRow = isCall(call, 'ROW') && (area?.movesTop ?? call.args.length === 0);
  if (shift === null || !(isRow || (isCall(call, 'ROWS') && area?.movesBottom && !area.movesTop)))
    return null;
  const here =
    (isRow ? (area?.top ?? row) : area!.bottom - area!.top + 1) + (node.value === '-' ? -shift : shift);
  if (!table) return numberOf(here);
  const offset = here - (row - spanOf(table).first + 1);
  const count = callOf('COUNTA', pathOf(...resolver.inOrder('rows_so_far')));
  return offset === 0
    ? count
    : formulaOf('operator', offset < 0 ? '-' : '+', count, numberOf(Math.abs(offset)));
}

/** A range as one argument. The cells of a row are an array, even if there is only one. */
async function rangeOf(resolver: Resolver, node: Node, reading: Reading): Promise<Formula> {
  const formula = await resolver.value(node, { ...reading, asList: true });
  const area = areaOf(node);
  return area && area.left === area.right && isMovingRow(area) ? callOf('ARRAY', formula) : formula;
}

/** As one name, the list of a linked record is empty where the link is, and no error. */
function listPath(record: string[], list: string): string[] {
  const link = record.at(-1);
  return link && !isByPlace(link) ? [...record.slice(0, -1), `${link}.${list}`] : [...record, list];
}

/** `SUMIF` and its like. Where a criterion picks the records that link to one record, they run over that link's list. */
async function totalWithCriteria(resolver: Resolver, { value: name, args }: Node): Promise<Formula> {
  const total = name.replace(/IFS?$/, '');
  const isOld = !name.endsWith('IFS');
  const values = total === 'COUNT' ? undefined : isOld ? (args[2] ?? args[0]) : args[0];
  const rest = isOld ? args.slice(0, 2) : args.slice(values ? 1 : 0);
  if (rest.length === 0 || rest.length % 2 === 1) refuse('arguments', name);

  const reading: Reading = {};
  const pairs: [Node, Formula][] = [];
  for (let index = 0; index < rest.length; index += 2) {
    const [area, criterion] = [areaOf(rest[index]), await resolver.value(rest[index + 1]!)];
    const table = area && !area.movesBottom && area.left === area.right ? resolver.tableOf(area) : undefined;
    const [column, origin] = [table && columnsIn(table, area!)[0], originOf(criterion)];
    const isList = origin && column?.target === origin.column && column.inverse && column.parent === table;
    if (isList && !reading.narrowed) {
      await rangeOf(resolver, rest[index]!, {});
      reading.narrowed = { table, path: listPath(origin.path, column.inverse) };
    } else pairs.push([rest[index]!, criterion]);
  }

  const formulas = values ? [await rangeOf(resolver, values, reading)] : [];
  for (const [node, criterion] of pairs) {
    const range = await rangeOf(resolver, node, reading);
    const flag = flagOf(range);
    const meant = flag && criterion.kind === 'text' ? readBoolean(criterion.value) : null;
    const [theirs, mine] = [originOf(range), originOf(criterion)];
    const isLink = mine && mine.column === theirs?.column && range.args.at(-1)!.value.includes('.');
    if (isLink) formulas.push(recordOf(theirs), recordOf(mine));
    else if (meant === null) formulas.push(range, criterion);
    // An empty cell is not a "No".
    else formulas.push(meant ? flag! : callOf('EXACT', flag!, callOf('FALSE')), callOf('TRUE'));
  }
  if (pairs.length > 0) return callOf(`${total}IFS`, ...formulas);
  return values ? callOf(total, ...formulas) : callOf('COUNTA', pathOf(...reading.narrowed!.path));
}

/** `ISNUMBER(MATCH(…))` and its opposites ask whether a key is in a list. */
async function isListed(resolver: Resolver, node: Node): Promise<Formula | null> {
  const [match] = node.args;
  if (!isCall(node, 'ISNUMBER', 'ISNA', 'ISERROR') || !isMatch(match) || !isExactMatch(match!)) return null;
  const count = await totalWithCriteria(resolver, callNode('COUNTIF', ...match!.args.slice(0, 2).reverse()));
  return formulaOf('operator', node.value === 'ISNUMBER' ? '>' : '=', count, numberOf(0));
}

/** Null for a formula whose arguments are simply values. */
export async function resolveCall(resolver: Resolver, node: Node, reading: Reading): Promise<Formula | null> {
  const { value: name, args } = node;
  const numbered = rowNumber(resolver, node);
  if (numbered || node.kind !== 'call') return numbered;
  const [lookUp, number] = [lookUpOf(node), placeNumber(node, resolver.place.position)];
  if (number !== null) return numberOf(number);
  if (lookUp) return resolveLookUp(resolver, lookUp, reading);
  if (WITH_CRITERIA.test(name)) return totalWithCriteria(resolver, node);
  if (name === 'INDEX' && args.length === 2 && isCall(args[0], 'ARRAY'))
    return resolver.value(callNode('CHOOSE', args[1]!, ...args[0]!.args), reading);
  if (['INDIRECT', 'OFFSET', 'INDEX'].includes(name)) refuse('computedRange');
  if (name === 'SUMPRODUCT' || name === 'FILTER')
    return callOf(name, ...(await resolver.values(args, { asList: true })));

  const formulas: Formula[] = [];
  const isNumeric = OVER_NUMBERS.test(name);
  if (isNumeric || name in OVER_CELLS) {
    const inner = ['AND', 'OR', 'CONCAT'].includes(name) ? reading : { asList: true };
    for (const [index, arg] of args.entries()) {
      if (index < (OVER_CELLS[name] ?? 0)) formulas.push(await resolver.value(arg));
      else formulas.push(...(await resolver.spread(arg, inner, isNumeric)));
    }
    return formulas.length > 0 ? callOf(name, ...formulas) : numberOf(0);
  }
  if (!(name in RANGES)) return isListed(resolver, node);
  for (const [index, arg] of args.entries())
    formulas.push(RANGES[name] === index ? await rangeOf(resolver, arg, {}) : await resolver.value(arg));
  return callOf(name, ...formulas);
}
